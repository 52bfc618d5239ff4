# >>> watchtower: never fails, and does nothing in a clone that has not run `watchtower init`
(
  set +eu
  # Another hook may be a link to this file.
  case ${0##*[/\\]}:$0 in *@HOOK@*:"$0" | *[/\\]@HOOK@.d[/\\]*) ;; *) exit ;; esac
  watchtower_run=${GIT_DIR:-.git}/watchtower/hooks/run
  [ -f "$watchtower_run" ] || watchtower_run=$(git rev-parse --git-common-dir)/watchtower/hooks/run
  set -- @HOOK@
  # shellcheck disable=SC1090
  [ -f "$watchtower_run" ] && . "$watchtower_run"
) || :
# <<< watchtower
