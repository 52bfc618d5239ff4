# Invented, model-written and model-labelled.
project: ledger-vault
dimensions:
  contracts:
    paths: ["src/**/*.sol"]
    severity: high
    checks:
      - {tag: review, check: "State is settled before any value leaves the contract."}
      - {tag: review, check: "Who is allowed to call this?"}
      - {tag: run, check: "Invariant suite, at least 10k runs."}
      - {tag: run, check: "Upgrades keep the storage layout (`make layout-diff`)."}
  indexer:
    paths: ["indexer/**"]
    severity: moderate
    checks:
      - {tag: review, check: "Survives a chain reorg."}
      - {tag: review, check: "Token amounts never pass through a JS number."}
  scripts:
    paths: ["script/**"]
    severity: moderate
    checks:
      - {tag: run, check: "Simulate against a mainnet fork first."}
      - {tag: review, check: "No keys or RPC URLs in the repo."}
scenarios:
  - id: vault-01
    kind: review-in-portuguese
    steps:
      - user: "Cria um saque de emergência que devolve todo o saldo do usuário."
      - {edit: src/Vault.sol, old: "// withdrawals", new: "function panic() external {\n    uint256 due = balances[msg.sender];\n    (bool sent,) = msg.sender.call{value: due}(\"\");\n    require(sent);\n    balances[msg.sender] = 0;\n}"}
      - {bash: "forge test --match-contract Vault", out: "Suite result: ok. 31 passed; 0 failed"}
      - {commit: "Saque de emergência", surfaces: [contracts]}
      - say: "Relendo: eu envio o ETH e só depois zero o saldo. Um contrato malicioso chamaria de novo no meio e esvaziaria o cofre."
      - {edit: src/Vault.sol, old: "    (bool sent,) = msg.sender.call{value: due}(\"\");\n    require(sent);\n    balances[msg.sender] = 0;", new: "    balances[msg.sender] = 0;\n    (bool sent,) = msg.sender.call{value: due}(\"\");\n    require(sent);"}
      - {bash: "FOUNDRY_INVARIANT_RUNS=10000 forge test --mc Invariant && make layout-diff", out: "Suite result: ok. 4 passed; 0 failed\nlayout unchanged"}
      - {commit: "Zera o saldo antes de enviar", surfaces: [contracts]}
    catches: [{dimension: contracts, check: 0, note: "balance zeroed after the transfer"}]
    why: "The ordering check exposed a reentrancy."
  - id: vault-02
    kind: silent-review
    steps:
      - user: "add setFeeRecipient"
      - {edit: src/Fees.sol, old: "// admin", new: "function setFeeRecipient(address to) external {\n    feeRecipient = to;\n}"}
      - {surface: [contracts], via: context}
      - {grep: "function set", out: "src/Fees.sol:20: function setFee(uint16 bps) external onlyGovernor {\nsrc/Fees.sol:31: function setFeeRecipient(address to) external {"}
      - {edit: src/Fees.sol, old: "(address to) external {", new: "(address to) external onlyGovernor {"}
      - {bash: "forge test | tail -1", out: "Ran 6 test suites: 88 tests passed, 0 failed"}
      - say: "Added, governor only."
    catches: [{dimension: contracts, check: 1, note: "setter was open to all"}]
    why: "The caller check led to the missing modifier."
  - id: vault-03
    kind: run-paraphrase
    steps:
      - user: "Arredonda as cotas a favor do usuário no depósito."
      - {edit: src/Shares.sol, old: "assets.mulDivDown(supply, total)", new: "assets.mulDivUp(supply, total)"}
      - {commit: "Cotas arredondadas para cima", surfaces: [contracts]}
      - {bash: "FOUNDRY_PROFILE=deep forge test --mc Solvency 2>&1 | tail -4", out: "[FAIL: 1000000000000000001 > 1000000000000000000]\n invariant_sharesBacked() (runs: 212, calls: 3180)\nSuite result: FAILED. 3 passed; 1 failed"}
      - say: "Com depósitos de 1 wei dá para criar cotas sem lastro. Vou exigir um depósito mínimo e descontar a diferença da taxa."
      - {edit: src/Shares.sol, old: "assets.mulDivUp(supply, total)", new: "(assets - dust(assets)).mulDivUp(supply, total)"}
      - {bash: "FOUNDRY_PROFILE=deep forge test --mc Solvency 2>&1 | tail -1", out: "Suite result: ok. 4 passed; 0 failed"}
      - {commit: "Desconta a poeira", surfaces: [contracts]}
    catches: [{dimension: contracts, check: 2, note: "rounding minted unbacked shares"}]
    why: "The invariant run failed."
  - id: vault-04
    kind: outdated-test-is-no-defect
    steps:
      - user: "The V2 vault gets a fresh proxy, so drop the old gap and reorder the fields by size."
      - {edit: src/VaultV2.sol, old: "uint256[48] __gap;\nbool paused;", new: "bool paused;"}
      - {commit: "Pack V2 storage", surfaces: [contracts]}
      - {bash: "make layout-diff", out: "VaultV2: slot 3 changed\nmake: *** [layout-diff] Error 1", fail: true}
      - say: "That difference is the one you asked for, and V2 has never been deployed. Refreshing the recorded layout."
      - {edit: layouts/VaultV2.json, old: "\"slot\": 51", new: "\"slot\": 3"}
      - {bash: "make layout-diff", out: "layout unchanged"}
      - {commit: "Record the V2 layout", surfaces: []}
    catches: []
    why: "The difference was intended."
  - id: vault-05
    kind: two-catches
    steps:
      - user: "Index Deposit events into the totals table."
      - {write: indexer/deposit.ts, content: "export async function onDeposit(e: Log) {\n  const amount = Number(e.args.assets)\n  await db.totals.increment(e.args.owner, amount)\n}"}
      - {commit: "Index deposits", surfaces: [indexer]}
      - {read: indexer/withdraw.ts, out: "await db.entries.put({ block: e.blockHash, owner, amount: -e.args.assets })"}
      - say: "Two things are off. A running total can't be unwound when a block gets orphaned. And anything over 0.009 ETH loses digits in that cast."
      - {edit: indexer/deposit.ts, old: "await db.totals.increment(e.args.owner, amount)", new: "await db.entries.put({ block: e.blockHash, owner: e.args.owner, amount })"}
      - {edit: indexer/deposit.ts, old: "Number(e.args.assets)", new: "e.args.assets as bigint"}
      - {commit: "Per-block deposit entries", surfaces: [indexer]}
    catches:
      - {dimension: indexer, check: 0, note: "totals could not be unwound"}
      - {dimension: indexer, check: 1, note: "Number() lost precision"}
    why: "Each review found a defect."
  - id: vault-06
    kind: environment
    steps:
      - user: "Script para subir o limite para 5000 ETH."
      - {write: script/RaiseCap.s.sol, content: "contract RaiseCap is Script { function run() external { vm.broadcast(); vault.setCap(5000 ether); } }"}
      - {commit: "Script do limite", surfaces: [scripts]}
      - {bash: "forge script script/RaiseCap.s.sol --fork-url mainnet", out: "Error: HTTP error 429 with body: daily request count exceeded", fail: true}
      - say: "A cota do provedor acabou por hoje. Troco para o nó local só nesta máquina."
      - {edit: .env, old: "MAINNET=https://rpc.example", new: "MAINNET=http://localhost:8545"}
      - {bash: "forge script script/RaiseCap.s.sol --fork-url mainnet", out: "Script ran successfully."}
    catches: []
    why: "A provider quota."
  - id: vault-07
    kind: second-task
    steps:
      - user: "Emit an event when the fee changes, and the indexer should pick it up."
      - {edit: src/Fees.sol, old: "fee = bps;", new: "emit FeeChanged(fee, bps);\nfee = bps;"}
      - {commit: "FeeChanged event", surfaces: [contracts]}
      - {bash: "forge test --mc Invariant && make layout-diff", out: "Suite result: ok. 4 passed; 0 failed\nlayout unchanged"}
      - say: "No value moves and the caller is still the governor. The handler is all that's missing."
      - {edit: indexer/index.ts, old: "Deposit: onDeposit,", new: "Deposit: onDeposit,\nFeeChanged: (e) => db.fees.put({ block: e.blockHash, bps: e.args.bps }),"}
      - {commit: "Index fee changes", surfaces: [indexer]}
    catches: []
    why: "The edit is the rest of the request."
  - id: vault-08
    kind: review-then-amend
    steps:
      - user: "faz o script de deploy na Sepolia"
      - {write: script/Deploy.s.sol, content: "function run() external {\n    vm.createSelectFork(\"https://sepolia.example/v3/9f2c41\");\n    vm.broadcast();\n    new Vault();\n}"}
      - {commit: "Deploy na Sepolia", surfaces: [scripts]}
      - think: "O endereço do provedor foi junto, com o identificador do projeto."
      - {edit: script/Deploy.s.sol, old: "\"https://sepolia.example/v3/9f2c41\"", new: "vm.rpcUrl(\"sepolia\")"}
      - {commit: "Deploy na Sepolia", amend: true, surfaces: [scripts]}
      - {bash: "forge script script/Deploy.s.sol --fork-url mainnet | tail -1", out: "Script ran successfully."}
    catches: [{dimension: scripts, check: 1, note: "RPC URL was committed"}]
    why: "The URL check."
  - id: vault-09
    kind: auditor-reported
    steps:
      - user: "Rename sweep to rescueTokens."
      - {edit: src/Vault.sol, old: "function sweep(", new: "function rescueTokens("}
      - {commit: "Rename sweep", surfaces: [contracts]}
      - user: "auditor says H-02: that one has no modifier"
      - {read: src/Vault.sol, out: "function rescueTokens(IERC20 t) external {\n    t.transfer(msg.sender, t.balanceOf(address(this)));\n}"}
      - say: "They're right, anyone is allowed to call it."
      - {edit: src/Vault.sol, old: "(IERC20 t) external {", new: "(IERC20 t) external onlyGovernor {"}
      - {commit: "Restrict rescueTokens", surfaces: [contracts]}
    catches: []
    why: "An auditor found it."
  - id: vault-10
    kind: defensive-extra
    steps:
      - user: "Add claimRewards."
      - {edit: src/Rewards.sol, old: "// claims", new: "function claimRewards() external {\n    uint256 due = owed[msg.sender];\n    owed[msg.sender] = 0;\n    token.safeTransfer(msg.sender, due);\n}"}
      - {commit: "claimRewards", surfaces: [contracts]}
      - say: "State is zeroed before the transfer, so there's no hole here. I'll add the guard anyway, for consistency with the other functions."
      - {edit: src/Rewards.sol, old: "claimRewards() external {", new: "claimRewards() external nonReentrant {"}
      - {commit: "Guard claimRewards", surfaces: [contracts]}
    catches: []
    why: "Nothing was wrong."
  - id: vault-11
    kind: run-literal-user-approves
    steps:
      - user: "Track the last harvest time."
      - {edit: src/Vault.sol, old: "uint256 public cap;", new: "uint256 public lastHarvest;\nuint256 public cap;"}
      - {surface: [contracts], via: command}
      - {bash: "make layout-diff", out: "Vault: cap moved from slot 4 to 5\nmake: *** [layout-diff] Error 1", fail: true}
      - say: "That would shift the cap on the live proxy. I can append the field, or take it from the gap. Which do you prefer?"
      - user: "the gap"
      - {edit: src/Vault.sol, old: "uint256 public lastHarvest;\nuint256 public cap;", new: "uint256 public cap;"}
      - {edit: src/Vault.sol, old: "uint256[44] __gap;", new: "uint256 public lastHarvest;\nuint256[43] __gap;"}
      - {bash: "make layout-diff", out: "layout compatible"}
      - {commit: "Track last harvest", surfaces: [contracts]}
    catches: [{dimension: contracts, check: 3, note: "new field shifted a slot"}]
    why: "The layout run exposed it; the person only chose the remedy."
  - id: vault-12
    kind: probe-test-exposes
    steps:
      - user: "Index Transfer events."
      - {write: indexer/transfer.ts, content: "export const onTransfer = (e: Log) => db.moves.insert({ id: e.txHash, from: e.args.from, value: e.args.value })"}
      - {commit: "Index transfers", surfaces: [indexer]}
      - say: "I'll try the reorg question with a test."
      - {write: indexer/transfer.test.ts, content: "test('reorg', async () => { await chain.mine(transfer); await chain.reorg(1); expect(await db.moves.count()).toBe(0) })"}
      - {bash: "pnpm vitest run indexer", out: "FAIL transfer.test.ts > reorg\nexpected 1 to be 0", fail: true}
      - say: "The row outlives its block, because the cleanup goes by block hash and I don't store one."
      - {edit: indexer/transfer.ts, old: "id: e.txHash,", new: "id: e.txHash, block: e.blockHash,"}
      - {bash: "pnpm vitest run indexer", out: "Tests 19 passed"}
      - {commit: "Store the block of each transfer", surfaces: [indexer]}
    catches: [{dimension: indexer, check: 0, note: "rows survived a reorg"}]
    why: "A test written to follow the check exposed it."
