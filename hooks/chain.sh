# watchtower moved the hook that was here; `watchtower uninstall` puts it back.
moved=$(dirname "$0")/@MOVED@
if [ -x "$moved" ]; then exec "$moved" "$@"; fi
