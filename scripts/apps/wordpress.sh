# shellcheck shell=bash
# Debian's WordPress, with its block editor and the made-up user admin.

wordpress_port=18402
export CUBBY_WORDPRESS=http://127.0.0.1:$wordpress_port

unpack_wordpress() (
	unpack "$1" wordpress wordpress-theme-twentytwentythree mariadb-server
	copy_site "$1" /usr/share/wordpress
	cd "$1" || exit
	cat >www/wp-config.php <<-PHP
		<?php
		define('DB_NAME', 'wp');
		define('DB_USER', 'root');
		define('DB_PASSWORD', '');
		define('DB_HOST', 'localhost:$1/db.sock');
		define('DB_CHARSET', 'utf8mb4');
		define('WP_HTTP_BLOCK_EXTERNAL', true);
		define('AUTOMATIC_UPDATER_DISABLED', true);
		define('DISABLE_WP_CRON', true);
		define('WP_DEFAULT_THEME', 'twentytwentythree');
		define('WP_HOME', '$CUBBY_WORDPRESS');
		define('WP_SITEURL', WP_HOME);
		\$table_prefix = 'wp_';
		if (!defined('ABSPATH')) define('ABSPATH', __DIR__ . '/');
		require ABSPATH . 'wp-settings.php';
	PHP
	rm -rf db
	"$(command -v mariadb-install-db || echo x/usr/bin/mariadb-install-db)" --no-defaults --basedir=/usr --datadir="$1/db" \
		--user="$(id -un)" --auth-root-authentication-method=normal >/dev/null
)

create_blog() {
	php -- "$1/www" "127.0.0.1:$wordpress_port" <<-'PHP'
		<?php
		define('WP_INSTALLING', true);
		function wp_new_blog_notification() {}
		$_SERVER['HTTP_HOST'] = $argv[2];
		require "$argv[1]/wp-load.php";
		require "$argv[1]/wp-admin/includes/upgrade.php";
		wp_install('团队博客', 'admin', 'admin@example.test', false, '', getenv('CUBBY_APPS_PASSWORD'));
		update_option('show_avatars', 0);
		update_option('ping_sites', '');
		update_option('default_pingback_flag', 0);
	PHP
}

# Installs WordPress in a folder unless it is there, starts it and its database, and waits until it answers.
start_wordpress() {
	local folder=$1
	require_free_port $wordpress_port
	need_packages curl php-cli php-mysql php-gd php-xml php-mbstring php-getid3 mariadb-server-core mariadb-client-core \
		libjs-cropper libjs-underscore libjs-lodash
	mkdir -p "$folder"
	[ -f "$folder/installed" ] || unpack_wordpress "$folder"
	serve "$folder/db.log" env "PATH=$PATH:/usr/sbin" mariadbd --no-defaults --datadir="$folder/db" --socket="$folder/db.sock" \
		--skip-networking --user="$(id -un)" --pid-file="$folder/db.pid"
	await_server "$folder/db.log" mariadb --no-defaults -u root -S "$folder/db.sock" -e 'create database if not exists wp'
	if [ ! -f "$folder/installed" ]; then
		create_blog "$folder"
		touch "$folder/installed"
	fi
	serve_php "$folder" $wordpress_port /wp-login.php
}
