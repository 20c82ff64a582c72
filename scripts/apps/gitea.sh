# shellcheck shell=bash
# Gitea from conda-forge, with the made-up users alice (an administrator) and bob.

gitea_port=18401
export CUBBY_GITEA=http://127.0.0.1:$gitea_port

configure_gitea() {
	cat >"$1/app.ini" <<-INI
		I_AM_BEING_UNSAFE_RUNNING_AS_ROOT=true
		RUN_USER=$(id -un)
		[server]
		HTTP_ADDR=127.0.0.1
		HTTP_PORT=$gitea_port
		ROOT_URL=$CUBBY_GITEA/
		DISABLE_SSH=true
		OFFLINE_MODE=true
		[database]
		DB_TYPE=sqlite3
		PATH=$1/gitea.db
		[security]
		INSTALL_LOCK=true
		[picture]
		DISABLE_GRAVATAR=true
		ENABLE_FEDERATED_AVATAR=false
		[cron.update_checker]
		ENABLED=false
		[actions]
		ENABLED=false
		[log]
		LEVEL=warn
	INI
}

# Installs Gitea in a folder unless it is there, starts it, and waits until it answers.
start_gitea() {
	local folder=$1 user
	local gitea=(env "PATH=$folder/env/bin:$PATH" "HOME=$folder" "GITEA_WORK_DIR=$folder" GITEA_I_AM_BEING_UNSAFE_RUNNING_AS_ROOT=true
		gitea -c "$folder/app.ini")
	require_free_port $gitea_port
	need_packages curl git
	mkdir -p "$folder"
	if [ ! -x "$folder/env/bin/gitea" ]; then
		command -v micromamba >/dev/null || fail "Gitea comes from conda-forge. Install micromamba, and run this again."
		micromamba create -y -q -p "$folder/env" -c conda-forge gitea
	fi
	[ -f "$folder/app.ini" ] || configure_gitea "$folder"
	if [ ! -f "$folder/installed" ]; then
		"${gitea[@]}" migrate >/dev/null
		for user in alice bob; do
			[[ $("${gitea[@]}" admin user list) == *" $user "* ]] ||
				"${gitea[@]}" admin user create --username $user --password "$CUBBY_APPS_PASSWORD" --email $user@example.test \
					--admin="$([ $user = alice ] && echo true || echo false)" --must-change-password=false
		done
		touch "$folder/installed"
	fi
	serve "$folder/log" "${gitea[@]}" web
	await_server "$folder/log" curl -fs --noproxy '*' "$CUBBY_GITEA/api/healthz"
}
