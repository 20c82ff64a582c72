# shellcheck shell=bash
# Makes a certificate for one run of the tests, and has scripts/sign.sh use it: . certificate.sh FOLDER
need_packages openssl
mkdir -p "$1"
export CUBBY_CERTIFICATE=$1/test.p12 CUBBY_CERTIFICATE_PASSWORD='a test $password'
unset CUBBY_TIMESTAMP_URL
openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj '/CN=Cubby test' -addext extendedKeyUsage=codeSigning \
	-keyout "$1/test.key" -out "$1/test.pem" 2>/dev/null
openssl pkcs12 -export -inkey "$1/test.key" -in "$1/test.pem" -passout env:CUBBY_CERTIFICATE_PASSWORD -out "$CUBBY_CERTIFICATE"
