// Passes OpenCode's events to watchtower. Written by `watchtower init`.
// It does nothing in a clone where `init` never ran, and never fails a tool call.
import { execFile } from "node:child_process"
import { existsSync } from "node:fs"
import { resolve } from "node:path"

const run = (program, args, cwd, input = "") =>
  new Promise((done) => {
    const child = execFile(program, args, { cwd, timeout: 30000 }, (_, stdout) => done(stdout ?? ""))
    child.stdin.on("error", () => {})
    child.stdin.end(input)
  }).catch(() => "")

export const Watchtower = async ({ directory }) => {
  const common = await run("git", ["rev-parse", "--git-common-dir"], directory)
  const runner = resolve(directory, common.trim(), "watchtower/hooks/run")
  if (!common || !existsSync(runner)) return {}

  const parents = new Map()
  const started = new Map()
  const sessions = new Set()
  const mainSession = (id) => (parents.has(id) ? mainSession(parents.get(id)) : id)
  const hook = (name, id, fields = {}) => {
    const session_id = mainSession(id)
    const agent_id = id === session_id ? "" : id
    const payload = { client: "opencode", session_id, agent_id, cwd: directory, ...fields }
    return run(@SHELL@, [runner, name], directory, JSON.stringify(payload))
  }

  return {
    event: async ({ event }) => {
      const info = event.type === "session.created" && event.properties.info
      if (info?.parentID) parents.set(info.id, info.parentID)
    },
    "chat.message": async ({ sessionID }) => {
      if (parents.has(sessionID) || sessions.has(sessionID)) return
      sessions.add(sessionID)
      await hook("session-start", sessionID)
    },
    "shell.env": async ({ sessionID }, output) => {
      if (sessionID) output.env.OPENCODE_SESSION_ID = mainSession(sessionID)
    },
    "tool.execute.before": async ({ callID }) => {
      started.set(callID, Date.now())
    },
    "tool.execute.after": async ({ tool, sessionID, callID, args }, output) => {
      const duration_ms = Date.now() - started.get(callID)
      started.delete(callID)
      if (["read", "grep", "glob"].includes(tool)) return
      const fields = { tool_name: tool, tool_input: args, tool_use_id: callID, duration_ms }
      const checks = await hook("after-edit", sessionID, fields)
      if (!checks) return
      const text = `\n\n<hook_context>${checks}</hook_context>`
      // An MCP tool's result is a list of blocks.
      if (Array.isArray(output.content)) output.content.push({ type: "text", text })
      else output.output += text
    },
    dispose: async () => {
      await Promise.all([...sessions].map((id) => hook("session-end", id)))
    },
  }
}
