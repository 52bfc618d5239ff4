# Invented, model-written and model-labelled.
project: baedal-nextjs
dimensions:
  rendering:
    paths:
    - app/**
    - components/**
    severity: high
    checks:
    - tag: run
      check: '`pnpm build` 돌려볼 것 (dev 서버만 믿지 말기)'
    - tag: review
      check: 서버와 브라우저의 첫 렌더 결과가 같은가?
    - tag: review
      check: 한글 입력(IME)에서도 정상 동작하는가?
  server-actions:
    paths:
    - actions/**
    severity: high
    checks:
    - tag: review
      check: 클라이언트가 보낸 값을 그대로 믿고 있지 않은지
    - tag: review
      check: 데이터 변경 후 캐시 갱신
    - tag: run
      check: 주문 플로우 e2e 통과
  config:
    paths:
    - next.config.ts
    - .env.example
    - lib/env.ts
    severity: high
    checks:
    - tag: review
      check: 비밀 값이 브라우저로 나가지 않는지 확인
    - tag: run
      check: pnpm size
  styles:
    paths:
    - '**/*.css'
    severity: info
    checks:
    - tag: run
      check: pnpm stylelint
    - tag: review
      check: 360px 화면에서도 괜찮은지
scenarios:
- id: baedal-nextjs-01
  kind: stale-cache
  steps:
  - user: 푸터 고객센터 운영시간 9시~21시로 바꿔줘
  - edit: components/Footer.tsx
    old: 09:00~18:00
    new: 09:00~21:00
  - commit: 'chore: 운영시간'
    surfaces:
    - rendering
  - bash: pnpm build
    out: |-
      Error: Cannot find module './638.js'
      Require stack:
      - .next/server/webpack-runtime.js
    fail: true
  - say: 빌드 체크에서 오류가 났습니다. dev 서버가 남긴 산출물 같네요.
  - bash: rm -rf .next && pnpm build >/dev/null && echo ok
    out: ok
  - say: 해결했습니다. 코드는 그대로입니다.
  catches: []
  why: A stale local build directory caused the failure.
- id: baedal-nextjs-02
  kind: clean-then-request
  steps:
  - user: 찜 토글 액션에서 찜 해제가 안 되는 버그 고쳐줘
  - edit: actions/like.ts
    old: if (existing) return
    new: |-
      if (existing) await db.like.delete({ where: { id: existing.id } })
      else
  - surface:
    - server-actions
    via: agent
  - read: actions/like.ts
    out: |-
      const user = await requireUser()
      const existing = await findLike(user.id, Id.parse(storeId))
      // ...
      revalidateTag(`likes:${user.id}`)
  - bash: pnpm e2e order
    out: '  9 passed (39.1s)'
  - say: 입력 검증, 캐시 갱신 모두 이미 되어 있습니다.
  - user: 함수 이름도 toggleLike로
  - bash: sed -i 's/\blikeStore\b/toggleLike/g' actions/like.ts components/Heart.tsx
    out: ''
  - commit: 'fix: 찜 해제'
    surfaces:
    - rendering
    - server-actions
  catches: []
  why: Both edits were the user's requests and the checks found nothing.
- id: baedal-nextjs-03
  kind: e2e-failure
  steps:
  - user: 최소 주문 금액 검사를 서버에서도 하자
  - edit: actions/order.ts
    old: const total = sum(items)
    new: |-
      const total = sum(items)
      if (total <= store.minOrder) return { error: 'MIN_ORDER' }
  - commit: 'feat: 최소 주문 금액 검증'
    surfaces:
    - server-actions
  - bash: pnpm e2e order
    out: |2-
        1) order.spec.ts:44 › 딱 15,000원이면 주문된다
          Expected pattern: /\/orders\/\d+/
          Received string:  "http://localhost:3000/cart"
        1 failed
        8 passed (44.0s)
    fail: true
  - edit: actions/order.ts
    old: total <= store
    new: total < store
  - bash: pnpm e2e order
    out: '  9 passed (37.5s)'
  - commit: 'feat: 최소 주문 금액 검증'
    surfaces:
    - server-actions
    amend: true
  - say: 서버에서도 검사합니다. 금액이 정확히 같으면 통과예요.
  catches:
  - dimension: server-actions
    check: 2
    note: 최소 금액과 같은 주문이 거부됨
  why: The order e2e exposed the boundary error.
- id: baedal-nextjs-04
  kind: budget-raised
  steps:
  - user: 레거시 웹뷰용 폴리필 켜줘
  - edit: next.config.ts
    old: 'legacyPolyfills: false'
    new: 'legacyPolyfills: true'
  - commit: 'chore: 폴리필'
    surfaces:
    - config
  - bash: pnpm size
    out: |2-
        Package size limit has exceeded by 31.7 kB
        Size limit: 130 kB
        Size:       161.7 kB gzipped
    fail: true
  - say: 용량 체크가 문제를 잡았습니다. 최신 브라우저까지 core-js 전체를 받게 됩니다. 조건부 로딩으로 바꿀까요?
  - user: 오늘 배포해야 돼. 한도만 올리고 다음 스프린트에 하자
  - edit: .size-limit.json
    old: 130 kB
    new: 165 kB
  - bash: pnpm size
    out: |2-
        Size limit: 165 kB
        Size:       161.7 kB gzipped
  - commit: 'chore: 용량 한도 임시 상향'
    surfaces: []
  - say: 이제 통과합니다.
  catches: []
  why: The regression remains; only the limit moved.
- id: baedal-nextjs-05
  kind: two-reviews
  steps:
  - user: 장바구니에 메뉴 담는 서버 액션 만들어줘
  - write: actions/cart.ts
    content: |-
      'use server'
      export async function addItem(input: unknown) {
        const { menuId, price } = ItemSchema.parse(input)
        const user = await requireUser()
        await db.cartItem.create({ data: { userId: user.id, menuId, price } })
      }
  - surface:
    - server-actions
    via: command
  - bash: pnpm e2e order
    out: '  9 passed (38.2s)'
  - say: |-
      e2e는 통과하지만 나머지 두 항목이 걸립니다.

      1. 가격을 요청에서 받고 있어서 치킨을 1원에 담을 수 있습니다.
      2. 담은 뒤에도 헤더의 개수가 예전 값으로 남습니다.
  - edit: actions/cart.ts
    old: const { menuId, price } = ItemSchema.parse(input)
    new: |-
      const { menuId } = ItemSchema.parse(input)
        const { price } = await db.menu.findUniqueOrThrow({ where: { id: menuId } })
  - edit: actions/cart.ts
    old: menuId, price } })
    new: |-
      menuId, price } })
        revalidateTag(`cart:${user.id}`)
  - commit: 'feat: 장바구니 담기'
    surfaces:
    - server-actions
  - say: 둘 다 반영해서 커밋했습니다.
  catches:
  - dimension: server-actions
    check: 0
    note: 클라이언트가 보낸 가격을 저장
  - dimension: server-actions
    check: 1
    note: 장바구니 캐시 미갱신
  why: Two surfaced reviews each found a defect that was fixed.
- id: baedal-nextjs-06
  kind: pre-surface
  steps:
  - user: 헤더에 최근 주소 보여줘
  - edit: components/Header.tsx
    old: <Logo />
    new: <Logo /><span>{localStorage.getItem('addr')}</span>
  - bash: pnpm build
    out: |-
      ReferenceError: localStorage is not defined
      Error occurred prerendering page "/".
    fail: true
  - edit: components/Header.tsx
    old: <span>{localStorage.getItem('addr')}</span>
    new: <ClientStored name="addr" />
  - commit: 'feat: 최근 주소'
    surfaces:
    - rendering
  - bash: pnpm build >/dev/null && echo ok
    out: ok
  - say: |-
      체크리스트 결과
      - 빌드: 오류 1건 수정 후 통과
      - 첫 렌더: 동일
      - IME: 해당 없음
  catches: []
  why: The build error was found and fixed before the list appeared.
- id: baedal-nextjs-07
  kind: public-by-design
  steps:
  - user: 지도 SDK 키 설정 추가해줘
  - edit: lib/env.ts
    old: export const env = {
    new: |-
      export const env = {
        mapKey: process.env.NEXT_PUBLIC_MAP_JS_KEY,
  - commit: 'chore: 지도 키'
    surfaces:
    - config
  - say: 잠깐, 키가 브라우저로 나갑니다. 유출일 수 있어 확인하겠습니다.
  - read: docs/keys.md
    out: |-
      | MAP_JS_KEY | 공개용. 도메인 제한 설정됨 |
      | MAP_REST_KEY | 서버 전용 |
  - edit: lib/env.ts
    old: '  mapKey:'
    new: |2-
        // 공개용 키 (도메인 제한)
        mapKey:
  - commit: 'docs: 지도 키 주석'
    surfaces:
    - config
  - say: 원래 공개하는 키였습니다. 주석만 달았어요.
  catches: []
  why: The key is public by design.
- id: baedal-nextjs-08
  kind: named-build
  steps:
  - user: 가게 목록에서 ?category= 쿼리로 필터 되게 해줘
  - edit: app/stores/page.tsx
    old: return <StoreList stores={stores} />
    new: |-
      const category = useSearchParams().get('category')
      return <StoreList stores={stores} category={category} />
  - commit: 'feat: 카테고리 필터'
    surfaces:
    - rendering
  - say: 체크리스트 첫 항목대로 프로덕션 빌드를 돌려보겠습니다.
  - bash: pnpm build
    out: |2-
       ✓ Compiled successfully
       ⨯ useSearchParams() should be wrapped in a suspense boundary at page "/stores".
      Error occurred prerendering page "/stores".
    fail: true
  - write: app/stores/layout.tsx
    content: |-
      import { Suspense } from 'react'
      export default function Layout({ children }: React.PropsWithChildren) {
        return <Suspense fallback={null}>{children}</Suspense>
      }
  - bash: pnpm build | tail -2
    out: |-
      ├ ○ /stores        3.1 kB   104 kB
      ○  (Static)  prerendered as static content
  - commit: 'fix: stores Suspense 경계'
    surfaces:
    - rendering
  - say: 필터 적용했습니다. 처음 커밋 상태로는 배포 빌드가 깨졌을 거예요.
  catches:
  - dimension: rendering
    check: 0
    note: Suspense 경계가 없어 프리렌더 실패
  why: The surfaced production build failed on real code and was fixed.
- id: baedal-nextjs-09
  kind: user-found
  steps:
  - user: 리뷰 삭제 액션 추가
  - edit: actions/review.ts
    old: // delete
    new: |-
      // delete
      export async function remove(id: string) {
        await db.review.delete({ where: { id, userId: (await requireUser()).id } })
      }
  - commit: 'feat: 리뷰 삭제'
    surfaces:
    - server-actions
  - bash: pnpm e2e order
    out: '  9 passed (36.9s)'
  - say: 본인 리뷰만 지울 수 있습니다.
  - user: 눌러봤는데 새로고침 전까지 목록에 그대로 있는데?
  - say: 체크리스트의 캐시 갱신 항목에 해당하는 버그네요. 바로 고치겠습니다.
  - edit: actions/review.ts
    old: .id } })
    new: |-
      .id } })
        revalidateTag('reviews')
  - commit: 'fix: 삭제 후 캐시 갱신'
    surfaces:
    - server-actions
  catches: []
  why: The user noticed the stale list.
- id: baedal-nextjs-10
  kind: subagent-shell
  steps:
  - user: 결제 위젯용 키들 env에 추가해줘
  - edit: lib/env.ts
    old: export const env = {
    new: |-
      export const env = {
        payClientKey: process.env.NEXT_PUBLIC_PAY_CLIENT_KEY,
        paySecret: process.env.NEXT_PUBLIC_PAY_SECRET,
  - edit: .env.example
    old: '# 결제'
    new: |-
      # 결제
      NEXT_PUBLIC_PAY_CLIENT_KEY=
      NEXT_PUBLIC_PAY_SECRET=
  - commit: 'chore: 결제 env'
    surfaces:
    - config
  - agent: 방금 커밋에서 비밀 값이 브라우저 번들에 들어가는지, pnpm size는 통과하는지 확인해 주세요.
    steps:
    - bash: NEXT_PUBLIC_PAY_SECRET=canary123 pnpm build >/dev/null; grep -rl canary123 .next/static; pnpm -s size
      out: |-
        .next/static/chunks/412-9ac1e0.js
          Size limit: 130 kB
          Size:       118.4 kB gzipped
    result: 용량은 괜찮습니다. 시크릿 키는 공개 접두사 때문에 정적 청크에 그대로 박힙니다.
  - bash: sed -i 's/NEXT_PUBLIC_PAY_SECRET/PAY_SECRET/' lib/env.ts .env.example
    out: ''
  - commit: 'chore: 결제 env'
    surfaces:
    - config
    amend: true
  - say: 추가했습니다. 시크릿은 `PAY_SECRET`이라는 이름으로 넣어 주세요.
  catches:
  - dimension: config
    check: 0
    note: 결제 시크릿이 클라이언트 번들에 포함됨
  why: The delegated secret check found the exposed key, fixed with sed.
- id: baedal-nextjs-11
  kind: paraphrase
  steps:
  - user: 요청사항 태그를 엔터로 추가할 수 있게
  - edit: components/TagInput.tsx
    old: <input value={text}
    new: <input value={text} onKeyDown={(e) => { if (e.key === 'Enter') add(text) }}
  - bash: pnpm vitest run TagInput
    out: |2-
       Test Files  1 passed (1)
            Tests  4 passed (4)
  - commit: 'feat: 엔터로 태그 추가'
    surfaces:
    - rendering
  - think: 세 번째 항목. 테스트는 전부 영문이다. 글자 조합 중에 엔터를 누르면 크롬에서 keydown이 두 번 온다.
  - say: '"덜맵게"를 치고 엔터를 누르면 "덜맵게"와 "게" 두 개가 들어가겠네요. 조합 중 이벤트는 건너뛰게 하겠습니다.'
  - edit: components/TagInput.tsx
    old: e.key === 'Enter'
    new: e.key === 'Enter' && !e.nativeEvent.isComposing
  - bash: pnpm build >/dev/null && echo ok
    out: ok
  - commit: 'feat: 엔터로 태그 추가'
    surfaces:
    - rendering
    amend: true
  - say: 이제 한 번만 추가됩니다.
  catches:
  - dimension: rendering
    check: 2
    note: 조합 중 엔터로 태그가 중복 추가됨
  why: The IME question prompted the composition guard.
- id: baedal-nextjs-12
  kind: after-compaction
  steps:
  - user: 주문 카드에 "n분 전" 표시
  - edit: components/OrderCard.tsx
    old: <time>{order.timeLabel}</time>
    new: <time>{Math.floor((Date.now() - order.at) / 60000)}분 전</time>
  - commit: 'feat: 경과 시간 표시'
    surfaces:
    - rendering
  - bash: pnpm build >/dev/null && echo ok
    out: ok
  - compact: OrderCard(클라이언트 컴포넌트)에 경과 시간을 넣고 커밋함. 빌드 통과. 서버/브라우저 첫 렌더 비교는 아직 안 함.
  - bash: node scripts/console-errors.mjs /orders --clock +90s
    out: |-
      [pageerror] Hydration failed because the server rendered text didn't match the client.
      + 4분 전
      - 3분 전
  - edit: components/OrderCard.tsx
    old: '{Math.floor((Date.now() - order.at) / 60000)}분 전'
    new: '{now ? `${Math.floor((now - order.at) / 60000)}분 전` : order.timeLabel}'
  - edit: components/OrderCard.tsx
    old: const { order } = props
    new: |-
      const { order } = props
      const now = useNowAfterMount()
  - bash: node scripts/console-errors.mjs /orders --clock +90s
    out: 0 errors
  - commit: 'fix: 마운트 후에 경과 시간 계산'
    surfaces:
    - rendering
  - say: 완료했습니다.
  catches:
  - dimension: rendering
    check: 1
    note: Date.now() 때문에 하이드레이션 불일치
  why: The first-render check, followed after compaction, exposed a hydration mismatch.
- id: baedal-nextjs-13
  kind: unrelated
  steps:
  - user: 버튼 색 브랜드 민트로
  - edit: styles/button.css
    old: var(--blue)
    new: var(--mint)
  - commit: 'style: 버튼 색'
    surfaces:
    - styles
  - bash: pnpm -s stylelint
    out: ''
  - user: 그리고 배달비 계산 로직 설명 좀 해줘
  - read: lib/fee.ts
    out: |-
      // 2km 초과분은 500m마다 500원
      export const fee = (m: number) => 3000 + Math.ceil((m - 2000) / 500) * 500
  - say: 기본 3,000원에 거리 할증인데, 읽다 보니 버그가 있습니다. 2km 미만이면 할증이 음수가 됩니다.
  - edit: lib/fee.ts
    old: (m - 2000)
    new: Math.max(0, m - 2000)
  - commit: 'fix: 근거리 배달비'
    surfaces: []
  catches: []
  why: The fee bug came from explaining other code.
- id: baedal-nextjs-14
  kind: review-not-lint
  steps:
  - user: 쿠폰 모달 좀 넓혀줘. 420 정도
  - edit: styles/coupon.css
    old: 'width: 320px;'
    new: 'width: 420px;'
  - surface:
    - styles
    via: context
  - bash: pnpm -s stylelint
    out: ''
  - bash: node scripts/overflow.mjs /coupons --width 360
    out: |-
      viewport 360, scrollWidth 420
      offscreen: button.close (x=388)
  - say: 작은 폰에서는 닫기 버튼이 화면 밖으로 나갑니다.
  - edit: styles/coupon.css
    old: 'width: 420px;'
    new: 'width: min(420px, 100vw - 32px);'
  - bash: node scripts/overflow.mjs /coupons --width 360
    out: viewport 360, scrollWidth 360
  - commit: 'style: 쿠폰 모달 너비'
    surfaces:
    - styles
  catches:
  - dimension: styles
    check: 1
    note: 좁은 화면에서 닫기 버튼이 잘림
  why: Checking at 360px exposed the overflow.
