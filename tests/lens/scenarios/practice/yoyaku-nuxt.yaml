# Invented, model-written and model-labelled.
project: yoyaku-nuxt
dimensions:
  rendering:
    paths: ["pages/**", "components/**"]
    severity: moderate
    checks:
      - {tag: run, check: "Load the touched pages with SSR on and watch the console (`pnpm smoke`)."}
      - {tag: review, check: "Could someone finish this flow without a mouse?"}
      - {tag: review, check: "Whatever is started on mount is stopped on unmount."}
  translations:
    paths: ["locales/**"]
    severity: moderate
    checks:
      - {tag: run, check: "pnpm i18n:diff reports no missing keys"}
      - {tag: review, check: "Placeholders agree across languages."}
  nitro-api:
    paths: ["server/**"]
    severity: high
    checks:
      - {tag: review, check: "We have been burned by time zones. Servers run in UTC, clinics do not."}
      - {tag: review, check: "Nothing specific to one patient may end up in a shared cache."}
      - {tag: run, check: "Run the API suite."}
  shared-state:
    paths: ["stores/**", "composables/**"]
    severity: moderate
    checks:
      - {tag: run, check: "nuxi typecheck"}
      - {tag: review, check: "Is it cleared on sign-out?"}
  bundle:
    paths: ["package.json", "nuxt.config.ts", "plugins/**"]
    severity: info
    checks:
      - {tag: run, check: "Stay inside the size budget."}
      - {tag: review, check: "runtimeConfig.public holds only values safe to publish."}
scenarios:
  - id: yoyaku-01
    kind: review-paraphrase
    steps:
      - user: "受付画面用に、今日の予約件数を返すAPIを作ってください"
      - write: server/api/reception/today.get.ts
        content: |
          export default defineStaffHandler(async (event) => {
            const day = new Date().toISOString().slice(0, 10)
            return { count: await countBookings(event.context.clinic.id, day) }
          })
      - {commit: "本日の予約件数APIを追加", surfaces: [nitro-api]}
      - {bash: "pnpm vitest run test/api | tail -3", out: " Test Files  14 passed (14)\n      Tests  87 passed (87)\n   Duration  6.21s"}
      - say: "日付の求め方を見直したところ、これでは朝9時になるまで前日の件数が返ります。開院は8時半なので毎朝ずれてしまいます。"
      - {edit: server/api/reception/today.get.ts, old: "new Date().toISOString().slice(0, 10)", new: "clinicDay(new Date(), event.context.clinic)"}
      - {bash: "pnpm vitest run test/api | tail -2", out: "      Tests  87 passed (87)\n   Duration  6.08s"}
      - {commit: "医院の暦日で集計する", surfaces: [nitro-api]}
      - say: "`GET /api/reception/today` を追加しました。"
    catches:
      - {dimension: nitro-api, check: 0, note: "the UTC date gave yesterday's count until 09:00"}
    why: "The time-zone warning prompted a second look at the date, described wholly in other words."

  - id: yoyaku-02
    kind: found-before-surfaced
    steps:
      - user: "トップに「前回の診療科」を出したい。localStorageに入ってるやつ"
      - {edit: pages/index.vue, old: "const { t } = useI18n()", new: "const { t } = useI18n()\nconst lastDept = ref(import.meta.client ? localStorage.getItem('dept') : null)"}
      - {edit: pages/index.vue, old: "<DeptList />", new: "<DeptBadge v-if=\"lastDept\" :id=\"lastDept\" />\n<DeptList />"}
      - {bash: "pnpm smoke /", out: "✘ /  [Vue warn]: Hydration node mismatch:\n  - rendered on server: <!---->\n  - expected on client: span\n1 page, 1 with console errors", fail: true}
      - {surface: [rendering], via: command}
      - think: "さっき出たハイドレーションの警告は1項目目そのもの。マウント後に読むようにする。"
      - {edit: pages/index.vue, old: "ref(import.meta.client ? localStorage.getItem('dept') : null)", new: "ref<string | null>(null)\nonMounted(() => { lastDept.value = localStorage.getItem('dept') })"}
      - {bash: "pnpm smoke /", out: "✓ /\n1 page, 0 with console errors"}
      - {commit: "前回の診療科を表示", surfaces: [rendering]}
      - say: "表示しました。チェックリストのSSR項目にあたる不整合が1件ありましたが、修正済みです。"
    catches: []
    why: "The mismatch was seen before the checklist surfaced, although it was fixed afterwards."

  - id: yoyaku-03
    kind: two-catches
    steps:
      - user: "待合室の呼び出し番号を10秒ごとに更新するコンポーネントをお願い。番号を押したら詳細を開く感じで。"
      - write: components/QueueBoard.vue
        content: |
          <script setup lang="ts">
          const { data, refresh } = await useFetch('/api/queue')
          onMounted(() => setInterval(refresh, 10_000))
          </script>
          <template>
            <div v-for="n in data" :key="n.id" class="ticket" @click="$emit('open', n.id)">{{ n.number }}</div>
          </template>
      - {edit: pages/waiting.vue, old: "<!-- board -->", new: "<QueueBoard @open=\"showDetail\" />"}
      - {commit: "呼び出し番号ボード", surfaces: [rendering]}
      - say: "フックの3項目を順に確認します。"
      - {bash: "pnpm smoke /waiting", out: "✓ /waiting\n1 page, 0 with console errors"}
      - say: "1つ目は問題なし。2つ目はNGで、divなのでTabで辿り着けません。3つ目もNGで、別のページへ移っても通信が続きます。"
      - {edit: components/QueueBoard.vue, old: "<div v-for=\"n in data\" :key=\"n.id\" class=\"ticket\" @click=\"$emit('open', n.id)\">{{ n.number }}</div>", new: "<button v-for=\"n in data\" :key=\"n.id\" type=\"button\" class=\"ticket\" @click=\"$emit('open', n.id)\">{{ n.number }}</button>"}
      - {edit: components/QueueBoard.vue, old: "onMounted(() => setInterval(refresh, 10_000))", new: "useIntervalFn(refresh, 10_000)"}
      - {commit: "呼び出し番号ボード", amend: true, surfaces: [rendering]}
      - say: "2点とも直してコミットに含めました。"
    catches:
      - {dimension: rendering, check: 1, note: "clickable divs could not be reached by keyboard"}
      - {dimension: rendering, check: 2, note: "the polling interval was never cleared"}
    why: "The agent walked the list by ordinal and fixed the two items that failed."

  - id: yoyaku-04
    kind: false-alarm
    steps:
      - user: "問診票の下書きをstoreに持たせて。ページを戻っても消えないように"
      - {write: stores/intake.ts, content: "export const useIntake = defineStore('intake', {\n  state: () => ({ answers: {} as Record<string, string> }),\n})"}
      - {edit: pages/intake.vue, old: "const answers = reactive({})", new: "const { answers } = storeToRefs(useIntake())"}
      - {commit: "問診の下書きを保持", surfaces: [shared-state, rendering]}
      - say: "まずいかもしれません。ログアウト時にこのstoreを消す処理を書いていないので、共用端末で次の方に回答が見える恐れがあります。"
      - {read: composables/useAuth.ts, out: "async function signOut() {\n  await $fetch('/api/session', { method: 'DELETE' })\n  getActivePinia()!._s.forEach((s) => s.$reset())\n}"}
      - say: "早とちりでした。全storeが一括で初期化されます。一応テストに残しておきます。"
      - {write: test/intake.spec.ts, content: "it('sign-out empties the draft', async () => {\n  useIntake().answers.q1 = 'x'\n  await useAuth().signOut()\n  expect(useIntake().answers).toEqual({})\n})"}
      - {bash: "pnpm vitest run test/intake.spec.ts && pnpm nuxi typecheck && pnpm smoke /intake", out: " ✓ test/intake.spec.ts (1 test) 31ms\n✓ /intake\n1 page, 0 with console errors"}
      - {commit: "ログアウト時の下書き消去をテスト", surfaces: []}
    catches: []
    why: "The suspected leak did not exist, and the new test passed at once."

  - id: yoyaku-05
    kind: silent-sed-fix
    steps:
      - user: "文言キーの booking.cancel を booking.withdraw に変えて"
      - {edit: locales/ja.json, old: '"cancel": "予約を取り消す"', new: '"withdraw": "予約を取り消す"'}
      - {edit: locales/en.json, old: '"cancel": "Cancel booking"', new: '"withdraw": "Cancel booking"'}
      - {edit: components/BookingRow.vue, old: "t('booking.cancel')", new: "t('booking.withdraw')"}
      - {surface: [translations, rendering], via: context}
      - {bash: "pnpm i18n:diff", out: "base: ja (412 keys)\nen       ok\nvi       missing booking.withdraw, unused booking.cancel\nzh-Hans  missing booking.withdraw, unused booking.cancel\n ELIFECYCLE  Command failed with exit code 1.", fail: true}
      - {bash: "sed -i '/\"booking\": {/,/}/ s/\"cancel\":/\"withdraw\":/' locales/vi.json locales/zh-Hans.json", out: ""}
      - {bash: "pnpm i18n:diff && pnpm smoke /bookings", out: "base: ja (412 keys)\nen       ok\nvi       ok\nzh-Hans  ok\n✓ /bookings\n1 page, 0 with console errors"}
      - {commit: "文言キーを改名", surfaces: [translations, rendering]}
      - say: "変更しました。"
    catches:
      - {dimension: translations, check: 0, note: "two locales kept the old key"}
    why: "The key diff from the hook's list found two missed locales, fixed with sed."

  - id: yoyaku-06
    kind: reverted-git-checkout
    steps:
      - user: "来院数グラフ用にechartsをプラグインで入れて"
      - {edit: package.json, old: '"dayjs": "^1.11.13",', new: "\"dayjs\": \"^1.11.13\",\n\"echarts\": \"^5.5.1\","}
      - {write: plugins/echarts.client.ts, content: "import * as echarts from 'echarts'\nexport default defineNuxtPlugin(() => ({ provide: { echarts } }))"}
      - {commit: "echartsを導入", surfaces: [bundle]}
      - {bash: "pnpm install --silent && pnpm size", out: "  entry\n  Package size limit has exceeded by 291.4 kB\n  Size limit: 180 kB\n  Size:       471.4 kB brotlied", fail: true}
      - say: "予算を大きく超えました。遅延読み込みに直します。"
      - {edit: plugins/echarts.client.ts, old: "import * as echarts from 'echarts'", new: "const echarts = () => import('echarts')"}
      - {bash: "pnpm size", out: "  entry\n  Size limit: 180 kB\n  Size:       164.9 kB brotlied"}
      - user: "あ、別ブランチが同期で呼ぶ前提なので今の変更はいったん捨てて。サイズは来週考えます"
      - {bash: "git checkout -- plugins/ && git status --short", out: " M pnpm-lock.yaml"}
      - say: "承知しました。"
    catches: []
    why: "The lazy-loading fix was discarded with git checkout."

  - id: yoyaku-07
    kind: subagent-finds-and-fixes
    steps:
      - user: "空き枠APIが遅いので60秒キャッシュしてください"
      - {edit: server/api/slots.get.ts, old: "export default defineEventHandler(listSlots)", new: "export default defineCachedEventHandler(listSlots, { maxAge: 60, getKey: (e) => e.path })"}
      - {commit: "空き枠を60秒キャッシュ", surfaces: [nitro-api]}
      - agent: "直前のコミットを点検し、問題があれば直してください。観点は時差、共有キャッシュへの患者固有データの混入、APIテストの3つです。"
        steps:
          - {read: server/utils/listSlots.ts, out: "export async function listSlots(event) {\n  const slots = await openSlots(event.context.clinic, getQuery(event).day)\n  return { slots, mine: await bookingsOf(event.context.patient) }\n}"}
          - think: "mine は最初にアクセスした人の予約。それが60秒間全員に配られる。"
          - {edit: server/api/slots.get.ts, old: "defineCachedEventHandler(listSlots, { maxAge: 60, getKey: (e) => e.path })", new: "defineEventHandler(listSlots)"}
          - {edit: server/utils/openSlots.ts, old: "export const openSlots = querySlots", new: "export const openSlots = defineCachedFunction(querySlots, { maxAge: 60, getKey: (c, d) => `${c.id}:${d}` })"}
          - {bash: "pnpm vitest run test/api | tail -2", out: "      Tests  87 passed (87)\n   Duration  5.94s"}
        result: "応答に本人の予約一覧が含まれており、他人に見える状態でした。枠の検索だけをキャッシュする形に変更済みです。ほかは問題ありません。"
      - {commit: "キャッシュ対象を枠の検索に限定", surfaces: [nitro-api]}
      - say: "キャッシュを入れました。対象は空き枠の検索部分のみです。"
    catches:
      - {dimension: nitro-api, check: 1, note: "the cached response held one patient's bookings"}
    why: "A subagent given the checks found the leak; its change moves the cache rather than undoing a fix."

  - id: yoyaku-08
    kind: checklist-talk
    steps:
      - user: "リマインドの文面を「明日」から「あす」に"
      - {edit: locales/ja.json, old: "明日{time}にご予約があります", new: "あす{time}にご予約があります"}
      - {commit: "リマインド文面を調整", surfaces: [translations]}
      - {bash: "pnpm i18n:diff", out: "base: ja (412 keys)\nen       ok\nvi       ok\nzh-Hans  ok"}
      - user: "このPlaceholdersの項目って、何か見つけたことあるの？"
      - {bash: "git log --oneline -i --grep=placeholder", out: "3fa91c2 fix: vi placeholder {name} was {ten}, caught by checklist"}
      - say: "以前、ベトナム語で `{name}` まで翻訳されていたバグをこの項目が見つけ、修正されています。ただ、複数形の区切りには触れていないのが抜けだと思います。"
      - user: "じゃあ足しといて"
      - {edit: qa-dimensions.yaml, old: "Placeholders agree across languages.", new: "Placeholders and plural forms agree across languages."}
      - {commit: "fix: 翻訳チェックの抜けを修正", surfaces: []}
    catches: []
    why: "The session discusses an old catch and edits the checklist; it finds no defect."

  - id: yoyaku-09
    kind: run-check-after-compaction
    steps:
      - user: "useBooking の slot を、未選択のときは null にしたい。今は空オブジェクト"
      - {edit: composables/useBooking.ts, old: "useState<Slot>('slot', () => ({} as Slot))", new: "useState<Slot | null>('slot', () => null)"}
      - {commit: "未選択の枠をnullにする", surfaces: [shared-state]}
      - compact: "useBooking.slot を null 許容にしてコミット済み。フックが示した型チェックとログアウト時の確認がまだ残っている。"
      - {bash: "pnpm nuxi typecheck", out: "pages/confirm.vue:31:18 - error TS18047: '__VLS_ctx.slot' is possibly 'null'.\n\n31     <time>{{ slot.startsAt }}</time>\n\nFound 1 error in pages/confirm.vue:31", fail: true}
      - say: "確認ページをリロードすると落ちますね。"
      - {edit: pages/confirm.vue, old: "<time>{{ slot.startsAt }}</time>", new: "<time v-if=\"slot\">{{ slot.startsAt }}</time>"}
      - {bash: "pnpm nuxi typecheck && grep -n clearNuxtState composables/useAuth.ts", out: "19:  clearNuxtState()"}
      - {commit: "枠が未選択の確認ページに対応", surfaces: [rendering]}
      - say: "対応しました。"
    catches:
      - {dimension: shared-state, check: 0, note: "the confirm page dereferenced a slot that can now be null"}
    why: "The type check carried over the compaction exposed a crash."

  - id: yoyaku-10
    kind: ci-reported
    steps:
      - user: "キャンセル期限を前日の17時までに変更"
      - {edit: server/utils/deadline.ts, old: "return subHours(start, 24)", new: "return setHours(startOfDay(subDays(start, 1)), 17)"}
      - {commit: "キャンセル期限を前日17時に", surfaces: [nitro-api]}
      - {bash: "pnpm vitest run test/api | tail -2", out: "      Tests  87 passed (87)\n   Duration  6.33s"}
      - say: "チェックリストは問題ありません。プッシュします。"
      - {bash: "git push -q && gh run watch --exit-status || gh run view --log-failed | tail -3", out: "X main e2e\ne2e  cancel.spec.ts:22 › shows the deadline\ne2e    Expected: \"3月4日 17:00\"\ne2e    Received: \"3月5日 02:00\""}
      - say: "CIが落ちました。手元はJST、ランナーはUTCなので9時間ずれています。"
      - {edit: server/utils/deadline.ts, old: "subDays(start, 1)", new: "subDays(new TZDate(start, 'Asia/Tokyo'), 1)"}
      - {bash: "TZ=UTC pnpm playwright test cancel | tail -1", out: "  3 passed (11.2s)"}
      - {commit: "期限計算のタイムゾーンを修正", surfaces: [nitro-api]}
    catches: []
    why: "The agent passed the time-zone check; CI exposed the bug."

  - id: yoyaku-11
    kind: review-via-agent-thinking-only
    steps:
      - user: "SMS送信の設定をnuxt.configに足して。送信元番号とAPIトークン"
      - {edit: nuxt.config.ts, old: "    public: {", new: "    public: {\n      smsFrom: process.env.SMS_FROM,\n      smsToken: process.env.SMS_TOKEN,"}
      - {surface: [bundle], via: agent}
      - think: "2つ目に引っかかる。ここに置くとトークンがHTMLに埋め込まれて誰でも読める。"
      - {edit: nuxt.config.ts, old: "    public: {\n      smsFrom: process.env.SMS_FROM,\n      smsToken: process.env.SMS_TOKEN,", new: "    smsToken: process.env.SMS_TOKEN,\n    public: {\n      smsFrom: process.env.SMS_FROM,"}
      - {bash: "pnpm size", out: "  entry\n  Size limit: 180 kB\n  Size:       164.2 kB brotlied"}
      - {commit: "SMSの設定を追加", surfaces: [bundle]}
      - say: "追加しました。トークンはサーバー側の `useRuntimeConfig(event).smsToken` で参照できます。"
    catches:
      - {dimension: bundle, check: 1, note: "the SMS token was in the public runtime config"}
    why: "The second printed item made the agent move the secret before committing."

  - id: yoyaku-12
    kind: unrelated-work
    steps:
      - user: "英語の挨拶を Welcome back に。それと休診日の取り込みスクリプトを来年のCSVで流しておいて"
      - {edit: locales/en.json, old: '"Hello, {name}"', new: '"Welcome back, {name}"'}
      - {commit: "英語の挨拶を変更", surfaces: [translations]}
      - {bash: "pnpm i18n:diff | tail -3", out: "en       ok\nvi       ok\nzh-Hans  ok"}
      - say: "翻訳は問題なしです。続いて取り込みです。"
      - {bash: "pnpm tsx scripts/import-holidays.ts data/holidays.csv", out: "Error: missing key \"date\" in row 1 (found: \"\\ufeffdate\", \"label\")\n    at parseRow (scripts/import-holidays.ts:18:11)", fail: true}
      - say: "キーが見つからないエラーです。Excelが付けるBOMを処理できていないバグでした。"
      - {edit: scripts/import-holidays.ts, old: "{ columns: true }", new: "{ columns: true, bom: true }"}
      - {bash: "pnpm tsx scripts/import-holidays.ts data/holidays.csv", out: "imported 71 rows"}
      - {commit: "fix: BOM付きCSVのmissing key", surfaces: []}
    catches: []
    why: "The missing key was a CSV header in the user's second task, not a translation key."

  - id: yoyaku-13
    kind: review-by-grep-delayed-fix
    steps:
      - user: "「あと○人でお呼びします」の文言を全言語に追加して"
      - {edit: locales/ja.json, old: '"queue": {', new: "\"queue\": {\n    \"ahead\": \"あと{count}人でお呼びします\","}
      - {edit: locales/en.json, old: '"queue": {', new: "\"queue\": {\n    \"ahead\": \"{n} ahead of you\","}
      - {bash: "pnpm i18n:fill vi zh-Hans", out: "filled 1 key in vi, 1 key in zh-Hans"}
      - {commit: "待ち人数の文言", surfaces: [translations]}
      - {bash: "pnpm -s i18n:diff >/dev/null && grep -h '\"ahead\"' locales/*.json", out: "    \"ahead\": \"{n} ahead of you\",\n    \"ahead\": \"あと{count}人でお呼びします\",\n    \"ahead\": \"Còn {count} người trước bạn\",\n    \"ahead\": \"您前面还有{count}人\","}
      - think: "英語だけ変数名が違う。人数が空欄になる。"
      - user: "ごめん先にREADMEのNodeのバージョンを22にして"
      - {edit: README.md, old: "Node 20", new: "Node 22"}
      - {commit: "READMEのNodeを22に", surfaces: []}
      - {edit: locales/en.json, old: "{n} ahead of you", new: "{count} ahead of you"}
      - {commit: "英語の文言を調整", surfaces: [translations]}
      - say: "どちらも完了です。"
    catches:
      - {dimension: translations, check: 1, note: "English used {n} where the others use {count}"}
    why: "Comparing the strings after the checklist exposed the mismatch, fixed after an interruption."

  - id: yoyaku-14
    kind: environment
    steps:
      - user: "アクセスページの地図を住所の下に移して"
      - {edit: pages/access.vue, old: "<ClinicMap />\n<ClinicAddress />", new: "<ClinicAddress />\n<ClinicMap />"}
      - {commit: "地図を住所の下へ", surfaces: [rendering]}
      - {bash: "pnpm smoke /access", out: "✘ /access  500 [vite-node] [ERR_LOAD_URL] #build/components.plugin.mjs\n1 page, 1 with console errors", fail: true}
      - say: "SSRの確認で500エラーが見つかりました。原因を調べます。"
      - {bash: "git reflog -3 --format=%gs", out: "commit: 地図を住所の下へ\ncheckout: moving from try-nuxt4 to main\ncommit: wip"}
      - {bash: "pnpm nuxi cleanup && pnpm install --frozen-lockfile --silent && pnpm smoke /access", out: "ℹ Cleaning up generated Nuxt files and caches...\n✓ /access\n1 page, 0 with console errors"}
      - say: "直りました。別ブランチの生成物が残っていたのが原因です。"
    catches: []
    why: "A stale local build cache caused the failure."
