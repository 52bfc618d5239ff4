# >>> watchtower: never fails, and does nothing in a clone that has not run `watchtower init`
(
  set +eu
  case ${0##*/} in @HOOK@*) ;; *) exit ;; esac # another hook may be a link to this file
  watchtower_run=${GIT_DIR:-.git}/watchtower/hooks/run
  [ -f "$watchtower_run" ] || watchtower_run=$(git rev-parse --git-common-dir)/watchtower/hooks/run
  set -- @HOOK@
  # shellcheck disable=SC1090
  [ -f "$watchtower_run" ] && . "$watchtower_run"
) || :
# <<< watchtower
