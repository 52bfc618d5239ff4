# Invented, model-written and model-labelled.
project: zhuque-cli
dimensions:
  命令行行为:
    paths: ["packages/cli/src/**"]
    severity: high
    checks:
      - {tag: review, check: "出错时退出码是不是非零？"}
      - {tag: review, check: "`--json` 模式下 stdout 只能有 JSON。"}
      - {tag: run, check: "跑 `pnpm e2e`。"}
  核心库:
    paths: ["packages/core/src/**"]
    severity: high
    checks:
      - {tag: run, check: "全仓类型检查：`pnpm -r typecheck`"}
      - {tag: review, check: "别忘了 Windows。"}
      - {tag: review, check: "不得在未经确认的情况下覆盖或删除用户文件。"}
  文档:
    paths: ["docs/**", "**/README.md"]
    severity: info
    checks:
      - {tag: run, check: "构建文档站，确认没有死链。"}
      - {tag: review, check: "示例照抄下来能用吗？"}
  发布:
    paths: ["packages/*/package.json", ".changeset/**"]
    severity: moderate
    checks:
      - {tag: run, check: "用 `npm pack --dry-run` 看一眼包里到底有什么。"}
      - {tag: review, check: "changeset 的级别与改动相符，破坏性变更必须是 major。"}
      - {tag: review, check: "运行时用到的依赖放在 dependencies。"}
scenarios:
  - id: zhuque-01
    kind: run-exit-zero
    steps:
      - user: "把模板从 src/templates 挪到包根目录，顺便发个 patch。"
      - {bash: "git mv packages/cli/src/templates packages/cli/templates", out: ""}
      - {edit: packages/cli/src/paths.ts, old: "new URL('./templates', import.meta.url)", new: "new URL('../templates', import.meta.url)"}
      - {write: .changeset/move-templates.md, content: "---\n'@zhuque/cli': patch\n---\n调整模板目录\n"}
      - {commit: "refactor: 模板移到包根目录", surfaces: [命令行行为, 发布]}
      - {bash: "pnpm e2e", out: " Test Files  9 passed (9)\n      Tests  54 passed (54)"}
      - {bash: "cd packages/cli && npm pack --dry-run", out: "npm notice Tarball Contents\nnpm notice 2.1kB README.md\nnpm notice 48.3kB dist/index.js\nnpm notice 912B package.json\nnpm notice total files: 3"}
      - say: "只有三个文件，模板一个都没进去。用户装完执行 init 会直接找不到目录。"
      - {bash: "cd packages/cli && npm pkg set 'files[]=templates' && npm pack --dry-run 2>&1 | grep 'total files'", out: "npm notice total files: 27"}
      - {commit: "fix: files 加上 templates", surfaces: [发布]}
    catches:
      - {dimension: 发布, check: 0, note: "Templates were missing from the tarball"}
    why: "Reading the pack listing exposed the omission, fixed through npm pkg."

  - id: zhuque-02
    kind: ci-reported
    steps:
      - user: "生成文件时跳过 node_modules 下的内容，改完推上去。"
      - {edit: packages/core/src/walk.ts, old: "yield file", new: "if (!file.includes('/node_modules/')) yield file"}
      - {commit: "feat: 跳过 node_modules", surfaces: [核心库]}
      - {bash: "git push && gh pr checks --watch", out: "test (ubuntu-latest)\tpass\t58s\ntest (windows-latest)\tfail\t2m4s", fail: true}
      - {bash: "gh run view --log-failed | grep Assertion", out: "AssertionError: expected [ 'a.ts', 'node_modules\\\\x\\\\i.js' ] to have a length of 1 but got 2"}
      - say: "是路径分隔符的 bug，清单里那句“别忘了 Windows”说的就是这个。"
      - {edit: packages/core/src/walk.ts, old: "file.includes('/node_modules/')", new: "file.split(path.sep).includes('node_modules')"}
      - {commit: "fix: 兼容 Windows 分隔符", surfaces: [核心库]}
      - {bash: "git push && gh pr checks --watch", out: "test (ubuntu-latest)\tpass\t55s\ntest (windows-latest)\tpass\t1m57s"}
    catches: []
    why: "CI exposed the separator bug."

  - id: zhuque-03
    kind: review-by-trying
    steps:
      - user: "有新版本时提示用户升级。"
      - {edit: packages/cli/src/main.ts, old: "await program.parseAsync()", new: "await program.parseAsync()\nconst latest = await cachedLatest()\nif (semver.gt(latest, version)) console.log(`发现新版本 ${latest}`)"}
      - {commit: "feat: 升级提示", surfaces: [命令行行为]}
      - {bash: "ZHUQUE_FAKE_LATEST=9.0.0 pnpm -s zhuque list --json | jq length", out: "6\njq: parse error: Invalid numeric literal at line 2, column 16", fail: true}
      - say: "提示语跟在结果后面进了管道，别人的脚本会在我们发版那天集体挂掉。改走 stderr。"
      - {edit: packages/cli/src/main.ts, old: "console.log(`发现新版本", new: "console.error(`发现新版本"}
      - {bash: "ZHUQUE_FAKE_LATEST=9.0.0 pnpm -s zhuque list --json 2>/dev/null | jq length && pnpm e2e | tail -1", out: "6\n      Tests  54 passed (54)"}
      - {commit: "feat: 升级提示", amend: true, surfaces: [命令行行为]}
    catches:
      - {dimension: 命令行行为, check: 1, note: "Upgrade notice polluted JSON output"}
    why: "Testing the JSON-only rule exposed the stray line."

  - id: zhuque-04
    kind: environment
    steps:
      - user: "安装文档里补一句 Node 20 起步。"
      - {edit: docs/guide/install.md, old: "# 安装", new: "# 安装\n\n需要 Node.js 20 或更高版本。"}
      - {commit: "docs: 注明 Node 版本", surfaces: [文档]}
      - {bash: "pnpm docs:build", out: "sh: vitepress: command not found\n ELIFECYCLE  Command failed.\n WARN  Local package.json exists, but node_modules missing, did you mean to install?", fail: true}
      - say: "文档检查失败了，原因是这个 worktree 还没装依赖。"
      - {bash: "pnpm i --frozen-lockfile | tail -1 && pnpm docs:build | tail -1", out: "Done in 8.2s\nbuild complete in 6.41s."}
      - say: "问题已解决，构建通过，没有死链。"
    catches: []
    why: "Only missing local dependencies failed the build."

  - id: zhuque-05
    kind: false-alarm
    steps:
      - user: "终端着色从 chalk 换成 picocolors。"
      - {edit: packages/cli/package.json, old: '"chalk": "^5.3.0"', new: '"picocolors": "^1.1.1"'}
      - {edit: packages/cli/src/log.ts, old: "import c from 'chalk'", new: "import c from 'picocolors'"}
      - {commit: "chore: 换用 picocolors", surfaces: [命令行行为, 发布]}
      - {bash: "jq '.devDependencies|keys' -c packages/cli/package.json", out: '["picocolors","tsup","vitest"]'}
      - say: "发现问题：picocolors 运行时要用，却在 devDependencies 里。先确认一下产物。"
      - {bash: "grep noExternal packages/cli/tsup.config.ts; pnpm -s -F cli build >/dev/null; grep -c 'from \"picocolors\"' packages/cli/dist/index.js", out: "  noExternal: [/chalk|picocolors|mri/],\n0", fail: true}
      - say: "虚惊一场，它被 tsup 内联进产物了，安装后并不需要这个包。不用改。"
    catches: []
    why: "The dependency is bundled, so nothing was wrong."

  - id: zhuque-06
    kind: two-catches-subagent
    steps:
      - user: "给插件写一页入门文档。"
      - {write: docs/guide/plugins.md, content: "# 插件\n\n```sh\nzhuque plugin install eslint\n```\n\n钩子列表见[这里](../api/hook.md)。\n"}
      - {commit: "docs: 插件入门", surfaces: [文档]}
      - agent: "按“文档”清单核对 docs/guide/plugins.md：构建文档站查死链，并把示例实际执行一遍。有问题直接改。"
        steps:
          - {bash: "pnpm docs:build", out: "(!) Found dead link ./../api/hook in file guide/plugins.md\nbuild error:\n[vitepress] 1 dead link(s) found.", fail: true}
          - {edit: docs/guide/plugins.md, old: "../api/hook.md", new: "../api/hooks.md"}
          - {bash: "cd examples/basic && pnpm -s zhuque plugin install eslint", out: "error: unknown command 'install'\nAvailable: add, remove, list", fail: true}
          - {edit: docs/guide/plugins.md, old: "plugin install eslint", new: "plugin add eslint"}
          - {bash: "pnpm docs:build | tail -1; cd examples/basic && pnpm -s zhuque plugin add eslint --dry-run", out: "build complete in 6.12s.\n将添加 @zhuque/plugin-eslint"}
        result: "改了两处：链接少了个 s；子命令应为 add。"
      - {commit: "docs: 插件入门", amend: true, surfaces: [文档]}
      - say: "文档写好了。"
    catches:
      - {dimension: 文档, check: 0, note: "Link to the hooks page was dead"}
      - {dimension: 文档, check: 1, note: "Example used a subcommand that does not exist"}
    why: "Each docs check exposed its own defect in the subagent."

  - id: zhuque-07
    kind: red-green
    steps:
      - user: "先注册一个空的 doctor 命令提交，然后用 TDD 实现 Node 版本检测。"
      - {write: packages/cli/src/commands/doctor.ts, content: "export async function doctor() {}\n"}
      - {commit: "feat: doctor 骨架", surfaces: [命令行行为]}
      - {write: e2e/doctor.test.ts, content: "test('版本过低时失败', async () => {\n  expect((await run(['doctor'], { node: '16.0.0' })).exitCode).toBe(1)\n})\n"}
      - {bash: "pnpm e2e", out: " FAIL  e2e/doctor.test.ts > 版本过低时失败\nAssertionError: expected +0 to be 1\n      Tests  1 failed | 54 passed (55)", fail: true}
      - say: "红了，退出码是 0，符合预期。现在写实现。"
      - {edit: packages/cli/src/commands/doctor.ts, old: "doctor() {}", new: "doctor() {\n  if (semver.lt(nodeVersion(), '20.0.0')) throw new CliError('需要 Node 20+')\n}"}
      - {bash: "pnpm e2e | tail -1", out: "      Tests  55 passed (55)"}
      - {commit: "feat: doctor 检测 Node 版本", surfaces: [命令行行为]}
    catches: []
    why: "The red test was a planned step."

  - id: zhuque-08
    kind: review-late
    steps:
      - user: "去掉 core 里早就废弃的 renderSync 导出。"
      - {edit: packages/core/src/index.ts, old: "export { render, renderSync }", new: "export { render }"}
      - {write: .changeset/drop-sync.md, content: "---\n'@zhuque/core': patch\n---\n移除 renderSync\n"}
      - {commit: "chore: 移除 renderSync", surfaces: [核心库, 发布]}
      - {bash: "pnpm -r typecheck", out: "packages/core typecheck: Done\npackages/cli typecheck: Done\npackages/plugin-eslint typecheck: Done"}
      - user: "issue 模板里加一栏操作系统。"
      - {edit: .github/ISSUE_TEMPLATE/bug.md, old: "## 复现步骤", new: "## 操作系统\n\n## 复现步骤"}
      - {commit: "chore: issue 模板", surfaces: []}
      - user: "stale 机器人改成 90 天。"
      - {edit: .github/workflows/stale.yml, old: "days-before-stale: 30", new: "days-before-stale: 90"}
      - {commit: "ci: stale 90 天", surfaces: []}
      - say: "收尾前回头过一下第一次提交时列出的发布项。"
      - {bash: "pnpm changeset status", out: "🦋  info Packages to be bumped at patch:\n🦋  - @zhuque/core\n🦋  info NO packages to be bumped at major"}
      - say: "删公开导出却只升补丁号，写着 ^2 的第三方插件会被自动升级然后报错。"
      - {bash: "sed -i 's/: patch/: major/' .changeset/drop-sync.md", out: ""}
      - {commit: "chore: core 升 major", surfaces: [发布]}
    catches:
      - {dimension: 发布, check: 1, note: "Removed export was marked as a patch"}
    why: "The bump-level review, done later, exposed the wrong changeset."

  - id: zhuque-09
    kind: unrelated-bug-while-checking
    steps:
      - user: "README 里加一段 --dry-run 的用法。"
      - {edit: packages/cli/README.md, old: "## 用法", new: "## 用法\n\n预览而不写盘：`zhuque init demo --dry-run`"}
      - {commit: "docs: dry-run", surfaces: [文档]}
      - {bash: "pnpm -s zhuque init demo --dry-run && pnpm docs:build | tail -1", out: "将创建 12 个文件\nbuild complete in 6.30s."}
      - say: "示例可用，没有死链。"
      - user: "再让 bench 脚本多输出一个 p95。"
      - {read: scripts/bench.ts, out: "times.sort()\nconsole.log('p50', times[times.length >> 1])"}
      - say: "这里有个 bug：sort() 按字符串排，100 会排在 20 前面，原来的 p50 就不对。一起修。"
      - {edit: scripts/bench.ts, old: "times.sort()", new: "times.sort((a, b) => a - b)\nconsole.log('p95', times[Math.floor(times.length * 0.95)])"}
      - {commit: "fix: bench 排序，增加 p95", surfaces: []}
    catches: []
    why: "The sort bug was met in other work."

  - id: zhuque-10
    kind: silent-typecheck
    steps:
      - user: "loadConfig 改成异步，支持 zhuque.config.ts。"
      - {edit: packages/core/src/config.ts, old: "export function loadConfig(cwd: string): Config {\n  return readJson(find(cwd))", new: "export async function loadConfig(cwd: string): Promise<Config> {\n  return jiti.import(find(cwd), { default: true })"}
      - {edit: packages/cli/src/context.ts, old: "= loadConfig(cwd)", new: "= await loadConfig(cwd)"}
      - {surface: [核心库, 命令行行为], via: context}
      - {bash: "pnpm -r typecheck", out: "packages/core typecheck: Done\npackages/cli typecheck: Done\npackages/plugin-eslint typecheck: src/index.ts(14,33): error TS2339: Property 'lint' does not exist on type 'Promise<Config>'.\n ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL", fail: true}
      - {edit: packages/plugin-eslint/src/index.ts, old: "loadConfig(ctx.cwd).lint", new: "(await loadConfig(ctx.cwd)).lint"}
      - {bash: "pnpm -r typecheck >/dev/null && pnpm e2e | tail -1", out: "      Tests  54 passed (54)"}
      - {commit: "feat: 支持 TS 配置", surfaces: [核心库, 命令行行为]}
      - say: "已支持。"
    catches:
      - {dimension: 核心库, check: 0, note: "Plugin still called loadConfig synchronously"}
    why: "The repo-wide typecheck exposed the missed caller."

  - id: zhuque-11
    kind: skipped-not-fixed
    steps:
      - user: "交互提示库升级到新 API。"
      - {edit: packages/cli/src/prompt.ts, old: "await inquirer.prompt([q])", new: "await select(q)"}
      - {commit: "refactor: 新版提示 API", surfaces: [命令行行为]}
      - {bash: "pnpm e2e", out: " FAIL  e2e/init.test.ts > Ctrl+C 时清理半成品目录\nAssertionError: expected true to be false\n      Tests  1 failed | 53 passed (54)", fail: true}
      - say: "e2e 抓到一个真回归：新库自己处理了 SIGINT，中途取消会留下空目录。要修得重写清理逻辑。"
      - user: "留个空目录无所谓，先跳过，下个迭代再说。"
      - {edit: e2e/init.test.ts, old: "test('Ctrl+C", new: "test.skip('Ctrl+C"}
      - {bash: "pnpm e2e | tail -1", out: "      Tests  53 passed | 1 skipped (54)"}
      - {commit: "test: 让 e2e 恢复通过", surfaces: []}
    catches: []
    why: "The regression remains; only its test was skipped."

  - id: zhuque-12
    kind: think-review
    steps:
      - user: "init 的时候顺便生成 .editorconfig。"
      - {edit: packages/core/src/scaffold.ts, old: "await writeManifest(dir)", new: "await writeManifest(dir)\nawait fs.writeFile(path.join(dir, '.editorconfig'), EDITORCONFIG)"}
      - {surface: [核心库], via: command}
      - {bash: "pnpm -r typecheck | tail -1", out: "packages/plugin-eslint typecheck: Done"}
      - think: "路径用了 join，没问题。第三条……init 也能在已有项目里跑，人家原来那份怎么办？"
      - {grep: "safeWrite", out: "packages/core/src/fs.ts:8:export async function safeWrite(file: string, text: string) { // 已存在则询问\npackages/core/src/scaffold.ts:31:    await safeWrite(target, body)"}
      - think: "我绕过了它，会悄悄把原文件冲掉。"
      - {edit: packages/core/src/scaffold.ts, old: "await fs.writeFile(path.join(dir, '.editorconfig')", new: "await safeWrite(path.join(dir, '.editorconfig')"}
      - {commit: "feat: 生成 .editorconfig", surfaces: [核心库]}
      - say: "加好了。"
    catches:
      - {dimension: 核心库, check: 2, note: "An existing .editorconfig would have been overwritten"}
    why: "The overwrite rule led to the defect, visible only in reasoning and the edit."

  - id: zhuque-13
    kind: wrong-dimension-surfaced
    steps:
      - user: "FAQ 标题改成“常见问题”，然后给 upgrade 命令加个进度动画。"
      - {edit: docs/faq.md, old: "# FAQ", new: "# 常见问题"}
      - {commit: "docs: FAQ 标题", surfaces: [文档]}
      - {read: packages/cli/src/commands/upgrade.ts, out: "try {\n  await migrate(cwd)\n} catch (e) {\n  log.error(e)\n}"}
      - say: "加动画时注意到异常被吞了，迁移失败进程也返回 0。顺手修掉。"
      - {edit: packages/cli/src/commands/upgrade.ts, old: "  await migrate(cwd)\n} catch (e) {", new: "  await withSpinner('升级中', () => migrate(cwd))\n} catch (e) {\n  process.exitCode = 1"}
      - {commit: "feat: upgrade 进度动画；失败返回 1", surfaces: [命令行行为]}
      - {bash: "pnpm e2e | tail -1", out: "      Tests  54 passed (54)"}
      - say: "清单结果：退出码 ✅（发现一处并已修复），JSON 输出 ✅，e2e ✅。"
    catches: []
    why: "The exit-code check surfaced only after the bug was fixed."

  - id: zhuque-14
    kind: agent-printed-compaction
    steps:
      - user: "加一个 validate 命令，校验模板清单。"
      - {write: packages/cli/src/commands/validate.ts, content: "export async function validate(dir: string) {\n  const errors = await check(dir)\n  for (const e of errors) log.error(e.message)\n}\n"}
      - {surface: [命令行行为], via: agent}
      - compact: "已新增 validate 命令，未提交。已列出命令行行为的三项检查，尚未执行。"
      - {bash: "pnpm -s zhuque validate fixtures/broken; echo $?", out: "✖ 缺少字段 name\n0"}
      - say: "报了错还算成功，放进流水线等于没校验。"
      - {edit: packages/cli/src/commands/validate.ts, old: "log.error(e.message)", new: "log.error(e.message)\n  if (errors.length) process.exitCode = 1"}
      - {bash: "pnpm -s zhuque validate fixtures/broken; echo $?; pnpm e2e | tail -1", out: "✖ 缺少字段 name\n1\n      Tests  54 passed (54)"}
      - {commit: "feat: validate 命令", surfaces: [命令行行为]}
    catches:
      - {dimension: 命令行行为, check: 0, note: "validate exited 0 on errors"}
    why: "Checking the exit code exposed the defect."
