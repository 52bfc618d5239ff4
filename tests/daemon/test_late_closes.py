"""Sessions that are closed after their surroundings have changed."""

from tests.sandbox import Sandbox
from tests.transcripts.writing import CATCH, Conversation, recorded_catches
from watchtower.daemon.closing import close_sessions


def session_with_a_catch(sandbox):
    conversation = Conversation(sandbox).turn(*CATCH)
    sandbox.commit("a.sql", env={"CLAUDE_CODE_SESSION_ID": conversation.id})
    return {conversation.id: [str(conversation.path)]}


def test_a_worktree_removed_before_the_close_keeps_its_catch(hooked):
    hooked.git("worktree", "add", "-q", "../linked")
    session = session_with_a_catch(Sandbox(hooked.root.parent / "linked", hooked.env))
    hooked.git("worktree", "remove", "../linked")
    assert close_sessions(session) == set(session)
    assert len(recorded_catches(hooked)) == 1


def test_a_close_on_a_branch_without_the_checklist_is_tried_again(hooked):
    session = session_with_a_catch(hooked)
    (hooked.root / "qa-dimensions.yaml").unlink()
    assert close_sessions(session) == set()
    hooked.git("checkout", ".")
    assert close_sessions(session) == set(session)
    assert len(recorded_catches(hooked)) == 1
