#!/bin/bash
# Serves one IMAP connection on standard input and output, for the made-up user alice. Its argument is Roundcube's folder.
# Dovecot's own sign-in needs system users, so this script checks the password and then hands over to Dovecot.
printf '* OK [CAPABILITY IMAP4rev1] Ready\r\n'
while read -r tag command credentials; do
	if [ "$command ${credentials//[\"$'\r']/}" = "LOGIN alice $CUBBY_APPS_PASSWORD" ]; then
		exec env "IMAPLOGINTAG=$tag" USER=alice "HOME=$1/mail" "LD_LIBRARY_PATH=$1/x/usr/lib/dovecot" \
			"$1/x/usr/bin/doveconf" -f service=imap -c "$1/dovecot.conf" -e "$1/x/usr/lib/dovecot/imap"
	fi
	if [[ $command == CAPABILITY* ]]; then
		printf '* CAPABILITY IMAP4rev1\r\n%s OK Done\r\n' "$tag"
	else
		printf '%s NO Wrong name or password\r\n' "$tag"
	fi
done
