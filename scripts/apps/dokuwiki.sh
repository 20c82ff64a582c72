# shellcheck shell=bash
# Debian's DokuWiki, with the made-up user admin and 45 made-up pages, orders:so-1 to orders:so-45.

dokuwiki_port=18404
export CUBBY_DOKUWIKI=http://127.0.0.1:$dokuwiki_port

unpack_dokuwiki() (
	unpack "$1" dokuwiki
	copy_site "$1" /usr/share/dokuwiki
	cd "$1" || exit
	# Debian's preload file moves the settings to /etc. Without it they are in conf.
	rm www/inc/preload.php
	cp -a x/etc/dokuwiki www/conf
	rm www/conf/{acl,users}.auth.php
	printf '*\t@ALL\t1\n*\t@user\t8\n' >www/conf/acl.auth.php
	# shellcheck disable=SC2016
	echo "admin:$(php -r 'echo password_hash(getenv("CUBBY_APPS_PASSWORD"), PASSWORD_BCRYPT);'):Ann Admin:admin@example.test:admin,user" >www/conf/users.auth.php
	cat >www/conf/local.php <<-PHP
		<?php
		\$conf['title'] = '团队手册';
		\$conf['savedir'] = '$1/data';
		\$conf['useacl'] = 1;
		\$conf['superuser'] = '@admin';
		\$conf['updatecheck'] = 0;
		\$conf['dnslookups'] = 0;
	PHP
)

# Puts the pages back as they were at first, so that a seeded walk meets the same wiki each time.
write_wiki_pages() {
	local n pages=$1/data/pages
	rm -rf "$1/data"
	cp -a "$1/x/var/lib/dokuwiki/data" "$1/data"
	mkdir -p "$pages/orders"
	printf '====== Orders 订单 ======\nSee the [[wiki:syntax]] and the [[wiki:welcome]] page.\n\n^ Order ^ Buyer ^ Sum ^\n' >"$pages/start.txt"
	for n in {1..45}; do
		echo "| [[orders:so-$n]] | 客户 $((n % 7)) | $((n * 37)).50 |" >>"$pages/start.txt"
		printf '====== Order %d ======\nThe price is <del>%d.00</del> **%d.50** for 3 m<sup>2</sup>.((Without tax.))\n\n===== Items =====\n  - Nails\n  - 螺丝\n' \
			"$n" $((n * 40)) $((n * 37)) >"$pages/orders/so-$n.txt"
	done
	php "$1/www/bin/indexer.php" -q >/dev/null 2>&1
}

# Installs DokuWiki in a folder unless it is there, starts it, and waits until it answers.
start_dokuwiki() {
	local folder=$1
	require_free_port $dokuwiki_port
	need_packages curl php-cli php-gd php-xml php-mbstring php-geshi php-phpseclib php-random-compat libphp-simplepie \
		libjs-jquery libjs-jquery-cookie libjs-jquery-ui
	mkdir -p "$folder"
	if [ ! -f "$folder/installed" ]; then
		unpack_dokuwiki "$folder"
		touch "$folder/installed"
	fi
	write_wiki_pages "$folder"
	serve_php "$folder" $dokuwiki_port /doku.php
}
