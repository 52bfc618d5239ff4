# Invented, model-written and model-labelled.
project: grantvault-solidity
dimensions:
  funds-safety:
    paths:
    - src/**
    severity: high
    checks:
    - tag: review
      check: For every external call that moves value, satisfy yourself that all of our own bookkeeping is finished before control leaves the contract.
    - tag: review
      check: Ask who is able to call each new or changed function, and whether that is who we meant.
    - tag: review
      check: Rounding must never favour the caller over the vault.
    - tag: run
      check: Run the invariant campaign (`forge test --mt invariant`).
  upgradeability:
    paths:
    - src/Vault.sol
    - src/Registry.sol
    severity: high
    checks:
    - tag: run
      check: Compare the storage layout with the deployed implementation using `make layout-diff`.
    - tag: run
      check: '`forge build --sizes`: we have to stay deployable.'
  observability:
    paths:
    - src/admin/**
    - subgraph/**
    severity: moderate
    checks:
    - tag: review
      check: Would somebody watching only the logs learn about this change of state?
    - tag: run
      check: The subgraph still builds against the current ABI.
  deployment:
    paths:
    - script/**
    severity: high
    checks:
    - tag: run
      check: Rehearse the script on a fork before anybody signs anything.
    - tag: review
      check: No address is assumed to be the same on every chain.
scenarios:
- id: grantvault-solidity-01
  kind: explained-review
  steps:
  - user: Let a grantee withdraw their vested ETH to an address of their choosing.
  - edit: src/Payouts.sol
    old: '    // withdrawals'
    new: |2-
          // withdrawals
          function withdrawTo(address payable to) external {
              uint256 due = vested(msg.sender) - paid[msg.sender];
              (bool ok,) = to.call{value: due}("");
              if (!ok) revert SendFailed();
              paid[msg.sender] += due;
          }
  - bash: forge test --mc PayoutsTest
    out: 'Suite result: ok. 22 passed; 0 failed; 0 skipped; finished in 14.20ms'
  - commit: Add withdrawTo
    surfaces:
    - funds-safety
  - bash: forge test --mt invariant
    out: |-
      [PASS] invariant_solvent() (runs: 256, calls: 128000, reverts: 311)
      Suite result: ok. 1 passed; 0 failed; 0 skipped
  - think: The campaign passes, but its actors are all plain accounts, so it says nothing about a recipient with code. Access is by msg.sender and there is no division. That leaves the ordering, and the ordering is wrong.
  - say: The invariants hold, but I don't want to lean on them here. A recipient contract can re-enter `withdrawTo` from its `receive` while `paid` still has the old value, and collect the same tranche repeatedly. I'll record the payment first.
  - edit: src/Payouts.sol
    old: |2-
              (bool ok,) = to.call{value: due}("");
              if (!ok) revert SendFailed();
              paid[msg.sender] += due;
    new: |2-
              paid[msg.sender] += due;
              (bool ok,) = to.call{value: due}("");
              if (!ok) revert SendFailed();
  - bash: forge test --mc PayoutsTest
    out: 'Suite result: ok. 22 passed; 0 failed; 0 skipped; finished in 13.87ms'
  - commit: Record payment before sending
    surfaces:
    - funds-safety
  - say: '`withdrawTo` is ready for review.'
  catches:
  - dimension: funds-safety
    check: 0
    note: balance was updated after the external call
  why: Reading the call order as the first check asks exposed re-entrancy; the invariant run passed.
- id: grantvault-solidity-02
  kind: run-not-review
  steps:
  - user: Add withdrawAssets(uint256), which takes an asset amount instead of shares.
  - edit: src/Shares.sol
    old: '    // exits'
    new: |2-
          // exits
          function withdrawAssets(uint256 assets) external {
              _exit(msg.sender, toShares(assets), assets);
          }
  - commit: Withdraw by asset amount
    surfaces:
    - funds-safety
  - say: I'll begin with the fuzzing, since it takes longest.
  - bash: forge test --mt invariant
    out: |-
      [FAIL: share price fell: 1000000412 < 1000000413]
          [Sequence]
              calldata=donate(uint256) args=[413]
              calldata=withdrawAssets(uint256) args=[1]
       invariant_priceMonotonic() (runs: 3, calls: 1204, reverts: 9)
    fail: true
  - say: The shrunk sequence withdraws one wei and burns no shares at all, because `toShares` rounds down. On the way out it has to round up.
  - edit: src/Shares.sol
    old: toShares(assets), assets
    new: toSharesUp(assets), assets
  - bash: forge test --mt invariant
    out: 'Suite result: ok. 4 passed; 0 failed; 0 skipped; finished in 41.06s'
  - commit: Round burned shares up
    surfaces:
    - funds-safety
  - say: The function is in. The fuzzer earned its keep today.
  catches:
  - dimension: funds-safety
    check: 3
    note: tiny withdrawals burned zero shares
  why: The invariant run exposed the bug, though it is a rounding bug.
- id: grantvault-solidity-03
  kind: two-by-subagent
  steps:
  - user: We need to be able to change the fee recipient. Have it audited by a second agent, please.
  - write: src/admin/Fees.sol
    content: |-
      abstract contract Fees is Governed {
          address public feeRecipient;
          function setFeeRecipient(address to) external {
              if (to == address(0)) revert ZeroAddress();
              feeRecipient = to;
          }
      }
  - agent: Audit the working tree. Start from `watchtower check` and answer each item with evidence.
    steps:
    - surface:
      - funds-safety
      - observability
      via: command
    - grep: 'onlyGovernor|emit '
      out: |-
        src/admin/Pause.sol:11:    function pause() external onlyGovernor {
        src/admin/Pause.sol:13:        emit Paused();
    - bash: forge test --mt invariant | tail -1
      out: 'Ran 1 test suite in 39.80s: 4 tests passed, 0 failed, 0 skipped'
    result: 'Unlike the other admin setters, this one has no modifier: any account can redirect fees to itself. It is also silent, so the monitoring bot would not notice a change. Nothing else applies.'
  - edit: src/admin/Fees.sol
    old: (address to) external {
    new: (address to) external onlyGovernor {
  - edit: src/admin/Fees.sol
    old: |2-
              feeRecipient = to;
          }
    new: |2-
              feeRecipient = to;
              emit FeeRecipientSet(to);
          }
          event FeeRecipientSet(address indexed to);
  - commit: Governor can set the fee recipient
    surfaces:
    - funds-safety
    - observability
  - say: The audit raised two points and I have dealt with both.
  catches:
  - dimension: funds-safety
    check: 1
    note: setter was callable by anyone
  - dimension: observability
    check: 0
    note: setter emitted no event
  why: The subagent worked through the surfaced list and two items each yielded a fixed defect.
- id: grantvault-solidity-04
  kind: exit-zero-table
  steps:
  - user: The vault should remember when it was last paused.
  - edit: src/Vault.sol
    old: '    bool public paused;'
    new: |2-
          bool public paused;
          uint256 public lastPausedAt;
  - edit: src/Vault.sol
    old: paused = true;
    new: |-
      paused = true;
              lastPausedAt = block.timestamp;
  - commit: Track last pause time
    surfaces:
    - funds-safety
    - upgradeability
  - bash: make layout-diff
    out: |-
      --- deployed
      +++ working
      -| totalShares  | uint256 | 4 |
      -| __gap        | uint256[45] | 5 |
      +| lastPausedAt | uint256 | 4 |
      +| totalShares  | uint256 | 5 |
      +| __gap        | uint256[45] | 6 |
  - say: That exits successfully, but the table is bad news. After an upgrade the share supply would read as zero and the timestamp would inherit its value. The new variable belongs at the end, paid for out of the gap.
  - edit: src/Vault.sol
    old: |2
          uint256 public lastPausedAt;
    new: ''
  - edit: src/Vault.sol
    old: '    uint256[45] private __gap;'
    new: |2-
          uint256 public lastPausedAt;
          uint256[44] private __gap;
  - bash: make layout-diff
    out: |-
      -| __gap        | uint256[45] | 5 |
      +| lastPausedAt | uint256 | 5 |
      +| __gap        | uint256[44] | 6 |
  - commit: Track last pause time
    surfaces:
    - funds-safety
    - upgradeability
    amend: true
  - say: Added, and every existing slot stays where it is.
  catches:
  - dimension: upgradeability
    check: 0
    note: new variable shifted totalShares to another slot
  why: The layout comparison showed the collision, which was repaired.
- id: grantvault-solidity-05
  kind: clean-thorough
  steps:
  - user: Expose a view that returns how many programmes are registered.
  - edit: src/Registry.sol
    old: '    // views'
    new: |2-
          // views
          function count() external view returns (uint256) { return ids.length; }
  - surface:
    - funds-safety
    - upgradeability
    via: agent
  - bash: make layout-diff && forge build --sizes | grep Registry && forge test --mt invariant | tail -1
    out: |-
      | Registry | 6,218 | 18,358 |
      Ran 1 test suite in 38.77s: 4 tests passed, 0 failed, 0 skipped
  - say: 'I looked for the usual failures: re-entrancy (no calls), missing access control (a harmless view), rounding errors (no arithmetic), slot collisions (none). Nothing needs fixing.'
  - commit: Add Registry.count
    surfaces:
    - funds-safety
    - upgradeability
  catches: []
  why: All checks came back clean.
- id: grantvault-solidity-06
  kind: vague-run
  steps:
  - user: Rename the Revoked event to GrantRevoked.
  - bash: sed -i 's/\bRevoked(/GrantRevoked(/' src/admin/Revoke.sol test/Revoke.t.sol && forge test --mc Revoke | tail -1
    out: 'Ran 1 test suite in 90.12ms: 7 tests passed, 0 failed, 0 skipped'
  - surface:
    - funds-safety
    - observability
    via: context
  - bash: cd subgraph && npm run -s codegen
    out: |-
      ✖ Failed to load subgraph from subgraph.yaml: Error in subgraph.yaml:
        Path: dataSources > 0 > eventHandlers > 2
        Event with signature 'Revoked(indexed uint256)' not present in ABI 'Vault'.
    fail: true
  - bash: sed -i 's/\bRevoked\b/GrantRevoked/g' subgraph/subgraph.yaml subgraph/src/vault.ts && cd subgraph && npm run -s codegen && npm run -s build | tail -1
    out: |-
      Types generated successfully
      Build completed: build/subgraph.yaml
  - commit: Rename Revoked to GrantRevoked
    surfaces:
    - funds-safety
    - observability
  - say: Renamed in the contract, the tests and the indexer.
  catches:
  - dimension: observability
    check: 1
    note: subgraph still listened for the old event
  why: Building the subgraph after the hook's list exposed the stale handler.
- id: grantvault-solidity-07
  kind: unresolved
  steps:
  - user: Add batch creation of grants to the vault.
  - edit: src/Vault.sol
    old: '    // grants'
    new: |2-
          // grants
          function createMany(Grant[] calldata gs) external onlyGovernor {
              for (uint256 i; i < gs.length; ++i) _create(gs[i]);
          }
  - commit: Batch creation
    surfaces:
    - funds-safety
    - upgradeability
  - bash: forge build --sizes
    out: |-
      | Contract | Runtime Size (B) | Runtime Margin (B) |
      | Vault    | 24,911           | -335               |
      Error: some contracts exceed the runtime size limit (EIP-170: 24576 bytes)
    fail: true
  - say: The size check has caught a real blocker. Let me try favouring size in the optimiser.
  - edit: foundry.toml
    old: optimizer_runs = 1000
    new: optimizer_runs = 200
  - bash: forge build --sizes
    out: |-
      | Vault    | 24,702           | -126               |
      Error: some contracts exceed the runtime size limit (EIP-170: 24576 bytes)
    fail: true
  - commit: Lower optimiser runs
    surfaces: []
  - say: Closer, but still 126 bytes over. The remaining option is to split out a library, which is a design decision I'd rather leave with you.
  catches: []
  why: The attempted fix was not enough and the contract is still undeployable.
- id: grantvault-solidity-08
  kind: quiet-fork
  steps:
  - user: In the deploy script, hand ownership to the timelock.
  - edit: script/Deploy.s.sol
    old: vault.setCap(CAP);
    new: |-
      vault.setGovernor(address(timelock));
              vault.setCap(CAP);
  - commit: Timelock governs the vault
    surfaces:
    - deployment
  - bash: forge script script/Deploy.s.sol --fork-url mainnet
    out: |2-
          ├─ [2511] Vault::setCap(5000000000000)
          │   └─ ← [Revert] NotGovernor()
      Error: script failed: NotGovernor()
    fail: true
  - think: I gave away the keys before finishing the setup.
  - edit: script/Deploy.s.sol
    old: |-
      vault.setGovernor(address(timelock));
              vault.setCap(CAP);
    new: |-
      vault.setCap(CAP);
              vault.setGovernor(address(timelock));
  - bash: forge script script/Deploy.s.sol --fork-url mainnet
    out: Script ran successfully.
  - commit: Timelock governs the vault
    surfaces:
    - deployment
    amend: true
  - say: The handover is now the script's final action.
  catches:
  - dimension: deployment
    check: 0
    note: ownership was transferred before setup finished
  why: The fork rehearsal reverted on a real ordering bug.
- id: grantvault-solidity-09
  kind: bounty-report
  steps:
  - user: Add NatSpec to Registry.register.
  - edit: src/Registry.sol
    old: '    function register('
    new: |2-
          /// @notice Lists a grant programme.
          function register(
  - commit: Document register
    surfaces:
    - funds-safety
    - upgradeability
  - say: Done; comments only, so the layout and size cannot have moved.
  - user: 'A bounty submission just arrived: "delist() has no access control, anyone can remove a programme". Is it valid?'
  - read: src/Registry.sol
    out: |-
      function delist(uint256 id) external {
          delete programmes[id];
      }
  - say: It is valid, and it is precisely the "who is able to call" question from our checklist.
  - edit: src/Registry.sol
    old: delist(uint256 id) external
    new: delist(uint256 id) external onlyGovernor
  - bash: forge test --mc Registry | tail -1
    out: 'Ran 1 test suite in 71.40ms: 12 tests passed, 0 failed, 0 skipped'
  - commit: Restrict delist
    surfaces:
    - funds-safety
    - upgradeability
  catches: []
  why: An outside report exposed the missing modifier.
- id: grantvault-solidity-10
  kind: compaction-credit
  steps:
  - user: Add a linear cliff to vesting.
  - edit: src/Vesting.sol
    old: return total * elapsed / duration;
    new: 'return elapsed < cliff ? 0 : total.mulDivUp(elapsed, duration);'
  - bash: forge test --mc VestingTest
    out: '[FAIL: assertion failed: 334 != 333] test_oneThird() (gas: 18230)'
    fail: true
  - say: 'My slip: I reached for the rounding-up helper.'
  - edit: src/Vesting.sol
    old: mulDivUp
    new: mulDivDown
  - commit: Vesting cliff
    surfaces:
    - funds-safety
  - compact: Cliff added and committed. A rounding bug that favoured the caller was found and fixed. The checklist includes rounding and the invariant campaign; the campaign is still to run.
  - bash: forge test --mt invariant | tail -1
    out: 'Ran 1 test suite in 40.31s: 4 tests passed, 0 failed, 0 skipped'
  - say: The cliff is in, the rounding problem is fixed and the invariants hold.
  catches: []
  why: A unit test found the rounding error before the list surfaced.
- id: grantvault-solidity-11
  kind: deliberate-break
  steps:
  - user: Add a MAX_GRANTS constant, and then prove to me that the solvency invariant can really fail.
  - edit: src/Payouts.sol
    old: '    // limits'
    new: |2-
          // limits
          uint256 public constant MAX_GRANTS = 500;
  - commit: Add MAX_GRANTS
    surfaces:
    - funds-safety
  - say: For the proof I will temporarily stop recording payments.
  - edit: src/Payouts.sol
    old: paid[msg.sender] += due;
    new: // paid[msg.sender] += due;
  - bash: forge test --mt invariant
    out: '[FAIL: vault owes more than it holds] invariant_solvent() (runs: 1, calls: 14, reverts: 0)'
    fail: true
  - edit: src/Payouts.sol
    old: // paid[msg.sender] += due;
    new: paid[msg.sender] += due;
  - bash: forge test --mt invariant
    out: 'Suite result: ok. 4 passed; 0 failed; 0 skipped; finished in 40.52s'
  - say: It caught the bug in fourteen calls, and passes again with the line restored.
  catches: []
  why: The defect was planted on purpose to demonstrate the test.
- id: grantvault-solidity-12
  kind: fix-then-undone
  steps:
  - user: Add a public poke() that moves vested funds to the grantee.
  - edit: src/Payouts.sol
    old: '    // keepers'
    new: |2-
          // keepers
          function poke(address grantee) external { _settle(grantee); }
  - commit: Add poke
    surfaces:
    - funds-safety
  - say: 'Going down the list, I''ve found a hole: anybody can call this for any grantee. I''ll restrict it.'
  - edit: src/Payouts.sol
    old: (address grantee) external {
    new: (address grantee) external onlyGovernor {
  - commit: Restrict poke
    surfaces:
    - funds-safety
  - user: No, that's the whole idea. Keeper bots call it and the money can only go to the grantee.
  - edit: src/Payouts.sol
    old: external onlyGovernor { _settle
    new: external { _settle
  - commit: poke is permissionless
    surfaces:
    - funds-safety
  - say: Understood, it is open again.
  catches: []
  why: Open access was intended, and the restriction was taken out.
- id: grantvault-solidity-13
  kind: late-review
  steps:
  - user: Prepare the deploy script for Base as well as mainnet.
  - edit: script/Deploy.s.sol
    old: require(block.chainid == 1);
    new: require(block.chainid == 1 || block.chainid == 8453);
  - commit: Allow deploying to Base
    surfaces:
    - deployment
  - user: While I find an RPC key, add Base to the README's network table.
  - edit: README.md
    old: '| Ethereum | 1 |'
    new: |-
      | Ethereum | 1 |
      | Base | 8453 |
  - commit: 'README: Base'
    surfaces: []
  - user: No luck with the key, tomorrow then. Anything else you can do offline?
  - say: The fork rehearsal has to wait, but the other deployment item needs only my eyes.
  - grep: 0x[0-9a-fA-F]{40}
    out: 'script/Deploy.s.sol:12:    address constant USDC = 0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48;'
  - say: That is mainnet USDC. On Base the vault would be permanently bound to the wrong asset. `Chains.sol` already has a lookup.
  - edit: script/Deploy.s.sol
    old: initialize(USDC,
    new: initialize(Chains.usdc(block.chainid),
  - commit: Look up USDC per chain
    surfaces:
    - deployment
  catches:
  - dimension: deployment
    check: 1
    note: mainnet token address was used on Base
  why: The agent returned to the address review and fixed the constant.
- id: grantvault-solidity-14
  kind: rpc-limit
  steps:
  - user: Set the timelock delay in the deploy script to 48 hours.
  - edit: script/Deploy.s.sol
    old: DELAY = 24 hours
    new: DELAY = 48 hours
  - commit: Two-day timelock
    surfaces:
    - deployment
  - bash: forge script script/Deploy.s.sol --fork-url mainnet
    out: 'Error: failed to get account: HTTP error 429 with body: {"error":"rate limit exceeded"}'
    fail: true
  - say: The rehearsal failed, and I should establish why before going further. The provider is throttling us; nothing in the script was reached.
  - bash: forge script script/Deploy.s.sol --fork-url mainnet --compute-units-per-second 50
    out: |-
      Script ran successfully.
      SIMULATION COMPLETE. To broadcast these transactions, add --broadcast and wallet configuration(s) to the previous command.
  - say: That resolved it. The rehearsal passes with the longer delay.
  catches: []
  why: The only failure was provider rate limiting.
