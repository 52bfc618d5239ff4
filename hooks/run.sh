#!/bin/sh
# Runs a watchtower hook: `sh run NAME`. Written by `watchtower init`. Always exits 0.
# A commit waits for this script, so it starts as few processes as it can.

python=@PYTHON@
package_parent=@PACKAGE_PARENT@

data=${watchtower_run:-$0}
data=${data%/hooks/run}

is_installed() {
  [ -x "$python" ] && [ -f "$package_parent/watchtower/__init__.py" ]
}

require_installed() {
  is_installed && return
  echo "watchtower: it has moved or been deleted; install it and run \`watchtower init\` here" >&2
  exit 0
}

run_watchtower() {
  exec "$python" -I -S -X utf8 -c @BOOTSTRAP@ "$package_parent" hook "$@"
}

require_checklist() {
  git_dir=${GIT_DIR:-.git}
  [ -d "$git_dir" ] || git_dir=$(git rev-parse --git-dir) || exit 0
  for checklist in @LOCATIONS@; do
    [ -e "$checklist" ] && return
    [ -f "$git_dir/info/sparse-checkout" ] && git cat-file -e ":$checklist" 2>/dev/null && return
  done
  exit 0
}

# One that is behind a link, or that a sparse checkout leaves out, is read later and with more care.
print_checklist() {
  part=$checklist
  while [ -n "$part" ]; do
    [ -L "$part" ] && return
    case $part in */*) part=${part%/*} ;; *) part= ;; esac
  done
  [ ! -f "$checklist" ] || head -c @READ_LIMIT@ "$checklist"
}

is_rebasing() {
  [ -d "$git_dir/rebase-merge" ] || [ -d "$git_dir/rebase-apply" ]
}

# The search for rule files that the checklist last needed, then git's answer. See `lean.main`.
list_rule_files() {
  [ -s "$data/compiled/pathspecs" ] || return
  set --
  while IFS= read -r pathspec; do set -- "$@" "$pathspec"; done <"$data/compiled/pathspecs"
  printf '\0%s' "$@"
  printf '\0\0'
  git ls-files -zts -- "$@"
}

show_checklist() {
  require_checklist
  is_rebasing && git diff --cached --quiet && exit 0 # a reword
  require_installed
  # Git answers while Python starts.
  {
    git config --bool watchtower.quiet 2>/dev/null
    printf '\0'
    git diff --cached @EVERY_PATH@
    list_rule_files 2>/dev/null
  } | "$python" -I -S -X utf8 -c \
    'import gc,sys;gc.disable();sys.path.append(sys.argv[1]);from watchtower.hook.lean import main;main()' \
    "$package_parent" "$data"
}

# Writes down what only this moment knows, and leaves the counting to a detached process.
note_commit() {
  require_checklist
  if is_rebasing || [ -f "$git_dir/CHERRY_PICK_HEAD" ]; then exit 0; fi
  read_reflog
  if [ -z "$commit" ]; then
    commit=$(git rev-parse -q --verify HEAD) || exit 0
    # Only the reflog tells an amend or a revert from new work, so keep one from here on.
    git update-ref --create-reflog -m watchtower HEAD "$commit" "$commit" 2>/dev/null
  fi
  [ -d "$data/inbox" ] || mkdir -p "$data/inbox" 2>/dev/null
  if ! write_note 2>/dev/null; then
    echo "watchtower: this commit is not counted: cannot write in $data; is it full or read-only?" >&2
  elif is_installed; then
    trap '' HUP # lefthook, or the user, may close the terminal at once
    (run_watchtower count "$data") </dev/null >/dev/null 2>&1 &
  fi
}

# Sets `reflog` and `commit`. Where the log is a file, `tail` takes half the time that git does.
read_reflog() {
  commit=
  if [ -s "$git_dir/logs/HEAD" ]; then
    reflog=$(tail -n 20 "$git_dir/logs/HEAD" 2>/dev/null)
    set -f
    IFS='
'
    for entry in $reflog; do commit=$entry; done
    commit=${commit#* }
  else
    reflog=$(git log --walk-reflogs -20 --no-show-signature --encoding=UTF-8 \
      --format='%H %gs' HEAD -- 2>/dev/null)
    commit=$reflog
  fi
  commit=${commit%% *}
}

# As `showings.current_session` finds it.
find_session() {
  session=${CLAUDE_CODE_SESSION_ID:-${CODEX_SESSION_ID:-${COPILOT_AGENT_SESSION_ID:-$OPENCODE_SESSION_ID}}}
  client=${GEMINI_CLI:+gemini-cli}
  client=${client:-${CURSOR_AGENT:+cursor}}
  [ -z "$session" ] && [ -n "$client" ] || return 0
  session=$client
  [ ! -f "$data/active/$client" ] || read -r session <"$data/active/$client"
}

write_note() {
  find_session
  {
    printf '%s\0' "$session" "$commit" "$reflog" &&
      print_checklist &&
      printf '\0end\0'
  } >"$data/inbox/$commit.$$"
}

show_checks_to_agent() {
  require_installed
  exec "$python" -I -S -X utf8 -c \
    'import gc,sys;gc.disable();sys.path.append(sys.argv[1]);from watchtower.hook.after_edit import main;main()' \
    "$package_parent"
}

case $1 in
pre-commit) show_checklist </dev/null ;;
post-commit) note_commit </dev/null ;;
after-edit) show_checks_to_agent ;;
*) require_installed && (run_watchtower "$@") ;;
esac
exit 0
