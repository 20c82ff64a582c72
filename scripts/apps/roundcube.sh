# shellcheck shell=bash
# Debian's Roundcube and Dovecot, with the made-up user alice and 65 made-up messages. It can send no mail.

roundcube_port=18403
imap_port=18405
export CUBBY_ROUNDCUBE=http://127.0.0.1:$roundcube_port

unpack_roundcube() (
	unpack "$1" roundcube-core dovecot-core dovecot-imapd
	copy_site "$1" /usr/share/roundcube
	cd "$1" || exit
	rm -rf www/installer
	mkdir www/{config,logs,temp}
	cp x/etc/roundcube/{defaults.inc,mimetypes}.php www/config
	sed -i "s|'/var/lib/roundcube/'|'$1/www/'|" www/program/include/iniset.php
	cat >www/config/config.inc.php <<-PHP
		<?php
		\$config['db_dsnw'] = 'sqlite:///$1/roundcube.db';
		\$config['imap_host'] = '127.0.0.1:$imap_port';
		\$config['imap_auth_type'] = 'IMAP';
		\$config['smtp_host'] = '127.0.0.1:$imap_port';
		\$config['des_key'] = 'made-up-key-of-24-bytes!';
		\$config['mail_domain'] = 'example.test';
		\$config['mail_pagesize'] = 25;
		\$config['create_default_folders'] = true;
		\$config['enable_spellcheck'] = false;
		\$config['session_lifetime'] = 600;
		\$config['plugins'] = [];
	PHP
	cat >dovecot.conf <<-CONF
		mail_location = maildir:$1/mail
		base_dir = $1/run
		stats_writer_socket_path =
		ssl = no
		default_login_user = nobody
		default_internal_user = $(id -un)
		default_internal_group = $(id -gn)
	CONF
	# Dovecot does not read mail as root, and another user cannot enter root's cache. So it is shut into the mail's folder.
	[ "$(id -u)" != 0 ] || cat >>dovecot.conf <<-CONF
		mail_uid = nobody
		mail_gid = nogroup
		mail_chroot = $1/mail
		mail_home = /
		mail_location = maildir:/
		mail_temp_dir = /tmp
	CONF
)

# Puts the mailbox and the settings back as they were at first, so that a seeded walk meets the same mail each time.
write_mail() {
	local n flags=(S '' S FS RS) senders=('Bo Chen <bo' '=?UTF-8?B?5p2O5piO?= <li' 'Cy Diaz <cy')
	rm -rf "$1/mail" "$1"/roundcube.db*
	mkdir -p "$1"/mail/{cur,new,tmp}
	for n in {1..65}; do
		cat >"$1/mail/cur/$((1700000000 + n)).cubby:2,${flags[n % 5]}" <<-MAIL
			From: ${senders[n % 3]}@example.test>
			To: alice@example.test
			Subject: Order SO-$n is ready
			Date: $(date -Ru -d "@$((1700000000 + n * 90000))")
			Message-ID: <$n@example.test>
			Content-Type: text/$([ $((n % 2)) = 0 ] && echo html || echo plain); charset=utf-8

			订单 $n costs <b>$((n * 37)).50</b> in all.
		MAIL
	done
	[ "$(id -u)" != 0 ] || chown -R nobody:nogroup "$1/mail"
}

# Installs Roundcube in a folder unless it is there, starts it and its mail server, and waits until it answers.
start_roundcube() {
	local folder=$1
	require_free_port $roundcube_port
	require_free_port $imap_port
	need_packages curl socat php-cli php-intl php-mbstring php-xml php-sqlite3 php-pear php-auth-sasl php-mail-mime php-net-smtp \
		php-masterminds-html5 php-guzzlehttp-guzzle libjs-bootstrap4 libjs-jquery libjs-jquery-minicolors libjs-jquery-ui \
		libjs-jstimezonedetect libexttextcat-2.0-0 liblua5.4-0 libsodium23 libstemmer0d libunwind8 libwrap0
	mkdir -p "$folder"
	if [ ! -f "$folder/installed" ]; then
		unpack_roundcube "$folder"
		touch "$folder/installed"
	fi
	write_mail "$folder"
	serve "$folder/imap.log" socat "TCP-LISTEN:$imap_port,bind=127.0.0.1,reuseaddr,fork" "EXEC:scripts/apps/imap.sh $folder,pipes"
	serve_php "$folder" $roundcube_port /
}
