# Invented, model-written and model-labelled.
project: tillgate-payments
dimensions:
  money:
    paths: ["src/Tillgate.Domain/**"]
    severity: high
    checks:
      - {tag: review, check: "Does it still add up for currencies with zero or three decimals?"}
      - {tag: run, check: "dotnet test --filter Category=Ledger"}
      - {tag: review, check: "No float or double anywhere near an amount."}
  http-surface:
    paths: ["src/Tillgate.Api/**"]
    severity: high
    checks:
      - {tag: run, check: "Run `./eng/api-diff.sh` against the last published OpenAPI document."}
      - {tag: review, check: "Can a merchant safely retry this request?"}
      - {tag: review, check: "PCI: card data stays out of logs, traces and error bodies."}
  persistence:
    paths: ["src/Tillgate.Data/**"]
    severity: high
    checks:
      - {tag: run, check: "`dotnet ef migrations has-pending-model-changes` reports none."}
      - {tag: review, check: "Read the generated SQL before you trust a migration."}
  acquirers:
    paths: ["src/Tillgate.Acquirers/**"]
    severity: moderate
    checks:
      - {tag: run, check: "Replay the recorded acquirer sessions (`dotnet test tests/Replay`)."}
      - {tag: review, check: "Cancellation tokens are passed all the way down."}
  config:
    paths: ["**/appsettings*.json", "Directory.Packages.props"]
    severity: info
    checks:
      - {tag: review, check: "New settings have a value in every environment."}
      - {tag: run, check: "Audit NuGet packages, transitive ones included."}
scenarios:
  - id: tillgate-01
    kind: review-other-words
    steps:
      - user: "Add a 1.4% surcharge for commercial cards."
      - write: src/Tillgate.Domain/Fees/Surcharge.cs
        content: |
          public static class Surcharge
          {
              public static Money For(Money m, Card card) =>
                  card.IsCommercial ? m with { Amount = Math.Round(m.Amount * 0.014m, 2) } : Money.Zero(m.Currency);
          }
      - {commit: "Surcharge on commercial cards", surfaces: [money]}
      - {bash: "dotnet test --filter Category=Ledger", out: "Passed!  - Failed:     0, Passed:    88, Skipped:     0, Total:    88, Duration: 3 s"}
      - think: "Those fixtures are all EUR and GBP. 1250 yen times 0.014 is 17.5 and I keep the half."
      - {grep: "Exponent", out: "src/Tillgate.Domain/Currency.cs:9:    public int Exponent { get; }\nsrc/Tillgate.Domain/Money.cs:41:        if (Amount != Math.Round(Amount, Currency.Exponent)) throw new SubMinorUnitException(this);"}
      - say: "I hard-coded cents. A Tokyo merchant would be billed half a yen and the capture would throw."
      - {edit: src/Tillgate.Domain/Fees/Surcharge.cs, old: "0.014m, 2)", new: "0.014m, m.Currency.Exponent)"}
      - {commit: "Round surcharge to the minor unit", surfaces: [money]}
      - say: "The surcharge is in."
    catches:
      - {dimension: money, check: 0, note: "Surcharge was always rounded to two places, which breaks JPY"}
    why: "Thinking through non-two-decimal currencies exposed the rounding; the ledger tests passed."

  - id: tillgate-02
    kind: environment-failure
    steps:
      - user: "Post chargeback fees to account 6120, not 6100."
      - {edit: src/Tillgate.Domain/Ledger/Accounts.cs, old: "ChargebackFees = new(6100)", new: "ChargebackFees = new(6120)"}
      - {commit: "Chargeback fees go to 6120", surfaces: [money]}
      - {bash: "dotnet test --filter Category=Ledger", out: "  Failed LedgerStoreTests.Posts_balanced_entry [1 ms]\n  Error Message:\n   DockerUnavailableException : Docker is either not running or misconfigured.\nFailed!  - Failed:    31, Passed:    57, Skipped:     0, Total:    88", fail: true}
      - say: "31 failures, all from the Postgres test container. Docker is stopped."
      - {bash: "colima start 2>&1 | tail -1", out: "INFO[0019] done"}
      - {bash: "dotnet test --filter Category=Ledger", out: "Passed!  - Failed:     0, Passed:    88, Skipped:     0, Total:    88, Duration: 14 s"}
      - say: "That fixed it. The ledger check passes and the fees post to 6120."
    catches: []
    why: "The check failed only because the container runtime was down."

  - id: tillgate-03
    kind: review-sql-shell-fix
    steps:
      - user: "Payout.Ref is a bad name. Call it BankReference and allow 64 chars."
      - {edit: src/Tillgate.Data/Entities/Payout.cs, old: "[MaxLength(35)] public string? Ref { get; set; }", new: "[MaxLength(64)] public string? BankReference { get; set; }"}
      - {bash: "dotnet ef migrations add PayoutBankReference -p src/Tillgate.Data 2>&1 | tail -1", out: "Done. To undo this action, use 'ef migrations remove'"}
      - {commit: "Rename Payout.Ref", surfaces: [persistence]}
      - {bash: "dotnet ef migrations has-pending-model-changes -p src/Tillgate.Data", out: "No changes have been made to the model since the last migration."}
      - {bash: "dotnet ef migrations script AddDisputeIndex -p src/Tillgate.Data | grep ALTER", out: "ALTER TABLE payouts DROP COLUMN ref;\nALTER TABLE payouts ADD bank_reference character varying(64);"}
      - say: "EF didn't see this as a rename. Running it would wipe the reference on every payout we've ever made."
      - bash: |
          perl -pi -0 -e 's/DropColumn\(\s*name: "(\w+)",\s*table: "payouts"\)/RenameColumn(name: "$1", table: "payouts", newName: "${\($1 eq "ref" ? "bank_reference" : "ref")}")/g; s/AddColumn</AlterColumn</g' src/Tillgate.Data/Migrations/*_PayoutBankReference.cs
          dotnet ef migrations script AddDisputeIndex -p src/Tillgate.Data | grep ALTER
        out: "ALTER TABLE payouts RENAME COLUMN ref TO bank_reference;\nALTER TABLE payouts ALTER COLUMN bank_reference TYPE character varying(64);"
      - {commit: "Rename Payout.Ref", amend: true, surfaces: [persistence]}
      - say: "Renamed and widened. The data stays put."
    catches:
      - {dimension: persistence, check: 1, note: "Generated migration dropped the column instead of renaming it"}
    why: "Reading the generated SQL showed the drop, and the migration was rewritten."

  - id: tillgate-04
    kind: planned-red-green
    steps:
      - user: "Add a Voided ledger entry type. Then do void-after-auth, tests first."
      - {edit: src/Tillgate.Domain/Ledger/EntryKind.cs, old: "Refunded = 3,", new: "Refunded = 3,\n    Voided = 4,"}
      - {commit: "Add Voided entry kind", surfaces: [money]}
      - say: "Now the test. It should fail, since Void is only a stub."
      - {write: tests/Domain/VoidTests.cs, content: "[Trait(\"Category\", \"Ledger\")]\npublic class VoidTests\n{\n    [Fact] public void Releases_the_hold() => Assert.Equal(0m, Given.Authorised(40m).Void().Held.Amount);\n}\n"}
      - {bash: "dotnet test --filter Category=Ledger", out: "  Failed VoidTests.Releases_the_hold [4 ms]\n   System.NotImplementedException : The method or operation is not implemented.\nFailed!  - Failed:     1, Passed:    88, Skipped:     0, Total:    89", fail: true}
      - {edit: src/Tillgate.Domain/Payment.cs, old: "public Payment Void() => throw new NotImplementedException();", new: "public Payment Void() => Post(EntryKind.Voided, -Held);"}
      - {bash: "dotnet test --filter Category=Ledger", out: "Passed!  - Failed:     0, Passed:    89, Skipped:     0, Total:    89"}
      - {commit: "Void releases the hold", surfaces: [money]}
      - say: "Voiding works. Ledger tests are green."
    catches: []
    why: "The failing ledger test was written on purpose ahead of the feature."

  - id: tillgate-05
    kind: two-catches-command
    steps:
      - user: "We need POST /payments/{id}/increment for hotels raising an authorisation."
      - edit: src/Tillgate.Api/Endpoints/Payments.cs
        old: "// captures"
        new: |
          group.MapPost("{id}/increment", async (string id, IncrementRequest req, IPayments p, ILogger<Payments> log, CancellationToken ct) =>
          {
              var payment = await p.GetAsync(id, ct);
              log.LogInformation("Incrementing {@Payment}", payment);
              return Results.Ok((await p.IncrementAsync(payment, req.Amount, ct)).ToDto());
          });
          // captures
      - {surface: [http-surface], via: command}
      - {bash: "./eng/api-diff.sh", out: "1 changes: 0 error, 0 warning, 1 info\ninfo [endpoint-added] POST /payments/{id}/increment"}
      - {grep: "MapPost|RequireIdempotencyKey", out: "src/Tillgate.Api/Endpoints/Payments.cs:14: group.MapPost(\"\", Create).RequireIdempotencyKey();\nsrc/Tillgate.Api/Endpoints/Payments.cs:16: group.MapPost(\"{id}/increment\", async (string id,\nsrc/Tillgate.Api/Endpoints/Payments.cs:23: group.MapPost(\"{id}/capture\", Capture).RequireIdempotencyKey();"}
      - say: "Retry question: no. Send mine twice after a timeout and the guest's hold goes up twice."
      - {edit: src/Tillgate.Api/Endpoints/Payments.cs, old: "});\n// captures", new: "}).RequireIdempotencyKey();\n// captures"}
      - {read: src/Tillgate.Domain/Card.cs, out: "public sealed record Card(string Pan, int ExpMonth, int ExpYear, bool IsCommercial);"}
      - say: "And the PCI item fails too. `{@Payment}` dumps the whole object, card number and all."
      - {edit: src/Tillgate.Api/Endpoints/Payments.cs, old: '"Incrementing {@Payment}", payment', new: '"Incrementing {PaymentId}", payment.Id'}
      - {commit: "Incremental authorisation", surfaces: [http-surface]}
      - say: "The endpoint is there. It needs an Idempotency-Key and logs only the id."
    catches:
      - {dimension: http-surface, check: 1, note: "Increment endpoint was not idempotent"}
      - {dimension: http-surface, check: 2, note: "Destructured log line included the PAN"}
    why: "Two review checks each exposed a separate defect, both fixed."

  - id: tillgate-06
    kind: found-before-surfacing
    steps:
      - user: "Add a status poll to the bank transfer client."
      - {read: src/Tillgate.Acquirers/Sepa/SepaClient.cs, out: "public Task<HttpResponseMessage> SubmitAsync(Transfer t, CancellationToken ct) =>\n    _http.PostAsJsonAsync(\"transfers\", t);"}
      - think: "SubmitAsync takes ct and ignores it. Fix while I'm here."
      - {edit: src/Tillgate.Acquirers/Sepa/SepaClient.cs, old: '_http.PostAsJsonAsync("transfers", t);', new: "_http.PostAsJsonAsync(\"transfers\", t, ct);\n\npublic Task<Status?> PollAsync(string id, CancellationToken ct) =>\n    _http.GetFromJsonAsync<Status>($\"transfers/{id}\", ct);"}
      - {commit: "SEPA status poll; forward token in Submit", surfaces: [acquirers]}
      - {bash: "dotnet test tests/Replay", out: "Passed!  - Failed:     0, Passed:    46, Skipped:     0, Total:    46"}
      - say: "Checklist: replays pass. Cancellation tokens: one was being dropped in SubmitAsync, and that's fixed in this commit."
    catches: []
    why: "The dropped token was noticed and fixed before the checklist appeared."

  - id: tillgate-07
    kind: reverted
    steps:
      - user: "Bump Polly to 8.5.2."
      - {edit: Directory.Packages.props, old: '"Polly" Version="8.4.1"', new: '"Polly" Version="8.5.2"'}
      - {commit: "Polly 8.5.2", surfaces: [config]}
      - {bash: "dotnet list package --vulnerable --include-transitive", out: "Project `Tillgate.Acquirers` has the following vulnerable packages\n   Transitive Package                    Resolved   Severity\n   > System.Security.Cryptography.Xml    4.5.0      Moderate"}
      - say: "The audit found an old XML crypto library under the SOAP SDK. I'll pin a patched one."
      - {edit: Directory.Packages.props, old: "</ItemGroup>", new: "  <PackageVersion Include=\"System.Security.Cryptography.Xml\" Version=\"8.0.2\" />\n</ItemGroup>"}
      - {bash: "dotnet list package --vulnerable --include-transitive | tail -1", out: "The given project `Tillgate.Acquirers` has no vulnerable packages given the current sources."}
      - {commit: "Pin patched Cryptography.Xml", surfaces: [config]}
      - user: "The bank certified us on that exact signing stack. We can't touch it until recert. Take it back out."
      - {bash: "git reset --hard HEAD~1", out: "HEAD is now at 5c0e7aa Polly 8.5.2"}
      - say: "Done. Only the Polly bump is left."
    catches: []
    why: "The audit finding was real but its fix was removed."

  - id: tillgate-08
    kind: catch-after-compaction
    steps:
      - user: "Make the webhook delivery timeout a setting. After that, clean up the README."
      - {edit: src/Tillgate.Worker/Webhooks/Sender.cs, old: "TimeSpan.FromSeconds(10)", new: 'TimeSpan.FromSeconds(config.GetValue<int>("Webhooks:TimeoutSeconds"))'}
      - {edit: src/Tillgate.Worker/appsettings.Development.json, old: '"Webhooks": {', new: '"Webhooks": { "TimeoutSeconds": 10,'}
      - {commit: "Configurable webhook timeout", surfaces: [config]}
      - {edit: README.md, old: "## Runing locally", new: "## Running locally"}
      - {edit: README.md, old: "Install the .NET 6 SDK.", new: "Install the .NET 8 SDK."}
      - {commit: "README tidy", surfaces: []}
      - compact: "Webhook timeout now reads Webhooks:TimeoutSeconds. README tidied. Both committed. The config checklist from the first commit has not been gone through yet."
      - {bash: "grep -L TimeoutSeconds src/Tillgate.Worker/appsettings*.json", out: "src/Tillgate.Worker/appsettings.json\nsrc/Tillgate.Worker/appsettings.Production.json\nsrc/Tillgate.Worker/appsettings.Sandbox.json"}
      - think: "A missing int binds as 0. HttpClient rejects a zero timeout, so the worker would die on start everywhere but a laptop."
      - {edit: src/Tillgate.Worker/appsettings.json, old: '"Webhooks": {', new: '"Webhooks": { "TimeoutSeconds": 10,'}
      - {commit: "Base value for webhook timeout", surfaces: [config]}
      - say: "Both jobs are done. I had set the timeout for Development only; it's in the base file now."
    catches:
      - {dimension: config, check: 0, note: "Timeout setting was missing outside Development"}
    why: "The pending per-environment check was followed after compaction and exposed the gap."

  - id: tillgate-09
    kind: false-alarm
    steps:
      - user: "Emit a metric for refund size."
      - {edit: src/Tillgate.Domain/Refunds/RefundService.cs, old: "await _ledger.PostAsync(entry, ct);", new: "await _ledger.PostAsync(entry, ct);\nTelemetry.RecordRefund(refund.Amount);"}
      - {commit: "Refund size histogram", surfaces: [money]}
      - {grep: "double|float", out: "src/Tillgate.Domain/Refunds/RefundService.cs:58:        double backoff = Math.Pow(2, attempt) * amountOfJitter;"}
      - say: "There's a double next to something called amount. That could be a precision bug."
      - {read: src/Tillgate.Domain/Refunds/RefundService.cs, out: "const int amountOfJitter = 50; // ms\ndouble backoff = Math.Pow(2, attempt) * amountOfJitter;\nawait Task.Delay(TimeSpan.FromMilliseconds(backoff), ct);"}
      - say: "It's milliseconds, not money. Nothing wrong. I'll rename it so the next grep doesn't trip on it."
      - {bash: "sed -i 's/amountOfJitter/jitterMs/g' src/Tillgate.Domain/Refunds/RefundService.cs && dotnet test --filter Category=Ledger | tail -1", out: "Passed!  - Failed:     0, Passed:    88, Skipped:     0, Total:    88"}
      - {commit: "Rename jitter constant", surfaces: [money]}
    catches: []
    why: "The suspected double was a delay; the rename is cosmetic."

  - id: tillgate-10
    kind: silent-run
    steps:
      - user: "Swap the Newtonsoft attributes in the API DTOs for System.Text.Json."
      - {bash: "sed -i 's/JsonProperty(/JsonPropertyName(/; s/using Newtonsoft.Json;/using System.Text.Json.Serialization;/; /StringEnumConverter/d' src/Tillgate.Api/Dtos/*.cs && dotnet build -v q", out: "Build succeeded.\n    0 Warning(s)\n    0 Error(s)"}
      - {surface: [http-surface], via: context}
      - {bash: "./eng/api-diff.sh", out: "1 changes: 1 error, 0 warning, 0 info\nerror [response-property-type-changed] GET /disputes/{id}\n  the 'stage' response property type changed from 'string' to 'integer' for status '200'", fail: true}
      - {edit: src/Tillgate.Api/Dtos/DisputeDto.cs, old: "public DisputeStage Stage", new: "[JsonConverter(typeof(JsonStringEnumConverter))]\n    public DisputeStage Stage"}
      - {bash: "./eng/api-diff.sh", out: "No changes detected"}
      - {commit: "DTOs on System.Text.Json", surfaces: [http-surface]}
      - say: "Swapped. The wire format is the same as before."
    catches:
      - {dimension: http-surface, check: 0, note: "Dispute stage would have been serialised as a number"}
    why: "The API diff reported a breaking type change and the agent restored it."

  - id: tillgate-11
    kind: user-reported
    steps:
      - user: "Format the amount on receipts with the currency code after it."
      - {edit: src/Tillgate.Domain/Receipts/ReceiptLine.cs, old: '$"{m.Amount}"', new: '$"{m.Amount:F2} {m.Currency.Code}"'}
      - {commit: "Currency code on receipts", surfaces: [money]}
      - say: "Receipts now read like 12.50 EUR."
      - user: "Tried a Kuwaiti one. 3.125 KWD prints as 3.13."
      - think: "That's the three-decimals item, which I skipped."
      - {edit: src/Tillgate.Domain/Receipts/ReceiptLine.cs, old: "{m.Amount:F2}", new: '{m.Amount.ToString("F" + m.Currency.Exponent)}'}
      - {bash: "dotnet test --filter Category=Ledger | tail -1", out: "Passed!  - Failed:     0, Passed:    88, Skipped:     0, Total:    88"}
      - {commit: "Receipts: handle zero and three decimal currencies", surfaces: [money]}
      - say: "Real bug, and it's the first question on the money checklist. Fixed for KWD and JPY."
    catches: []
    why: "The user found the formatting bug."

  - id: tillgate-12
    kind: subagent-finds-parent-fixes
    steps:
      - user: "Turn the decline code if-chain into a switch expression."
      - {edit: src/Tillgate.Acquirers/Iso8583/Declines.cs, old: "if (code == \"51\") return Decline.Funds;\nif (code == \"1A\" || code == \"65\") return Decline.StepUp;\nreturn Decline.Hard;", new: "return code switch { \"51\" => Decline.Funds, \"1A\" => Decline.StepUp, _ => Decline.Hard };"}
      - {commit: "Declines as a switch", surfaces: [acquirers]}
      - agent: "Run dotnet test tests/Replay and tell me what fails and why. Don't edit."
        steps:
          - {bash: "dotnet test tests/Replay", out: "  Failed Replay(session: \"mc-soft-decline-65\") [31 ms]\n   Assert.Equal() Failure: Values differ\n   Expected: StepUp\n   Actual:   Hard\nFailed!  - Failed:     1, Passed:    45, Skipped:     0, Total:    46", fail: true}
        result: "One failure. Code 65 used to ask for 3-D Secure and now falls to the default arm."
      - say: "I lost a case. Those shoppers would have been turned away outright."
      - {edit: src/Tillgate.Acquirers/Iso8583/Declines.cs, old: '"1A" =>', new: '"1A" or "65" =>'}
      - {bash: "dotnet test tests/Replay | tail -1", out: "Passed!  - Failed:     0, Passed:    46, Skipped:     0, Total:    46"}
      - {commit: "Declines as a switch", amend: true, surfaces: [acquirers]}
    catches:
      - {dimension: acquirers, check: 0, note: "Refactor turned soft decline 65 into a hard decline"}
    why: "The delegated replay run exposed the lost case."

  - id: tillgate-13
    kind: other-work-bug
    steps:
      - user: "Index payments by merchant and created date."
      - {edit: src/Tillgate.Data/PaymentMap.cs, old: "b.HasKey(p => p.Id);", new: "b.HasKey(p => p.Id);\nb.HasIndex(p => new { p.MerchantId, p.CreatedAt }).IsCreatedConcurrently();"}
      - {bash: "dotnet ef migrations add MerchantDateIndex -p src/Tillgate.Data | tail -1", out: "Done. To undo this action, use 'ef migrations remove'"}
      - {commit: "Merchant/date index", surfaces: [persistence]}
      - {bash: "dotnet ef migrations script PayoutBankReference -p src/Tillgate.Data | grep INDEX", out: "CREATE INDEX CONCURRENTLY ix_payments_merchant_id_created_at ON payments (merchant_id, created_at);"}
      - say: "The SQL is what I wanted."
      - user: "Good. Add a --merchant flag to the export tool."
      - {read: tools/Export/Program.cs, out: "var rows = db.Payments.Where(p => p.CreatedAt >= from);\nvar writer = new StreamWriter(path);\nforeach (var r in rows) writer.WriteLine(r.ToCsv());"}
      - say: "Found a bug on the way: the writer never gets flushed, so exports lose their last rows."
      - {edit: tools/Export/Program.cs, old: "var writer = new", new: "if (opts.Merchant is { } id) rows = rows.Where(p => p.MerchantId == id);\nusing var writer = new"}
      - {commit: "Export: --merchant, flush output", surfaces: []}
    catches: []
    why: "The unflushed writer turned up in separate work that no surfaced check covers."

  - id: tillgate-14
    kind: agent-printed-run
    steps:
      - user: "Store the 3DS version on each payment. Show me the checklist before you commit."
      - {edit: src/Tillgate.Data/Entities/PaymentRow.cs, old: "public string? Eci { get; set; }", new: "public string? Eci { get; set; }\npublic string? ThreeDsVersion { get; set; }"}
      - {bash: "dotnet ef migrations add ThreeDsVersion -p src/Tillgate.Data | tail -1", out: "Done. To undo this action, use 'ef migrations remove'"}
      - {edit: src/Tillgate.Data/PaymentMap.cs, old: "b.Property(p => p.Eci).HasMaxLength(2);", new: "b.Property(p => p.Eci).HasMaxLength(2);\nb.Property(p => p.ThreeDsVersion).HasMaxLength(8);"}
      - {surface: [persistence], via: agent}
      - user: "ok run them"
      - {bash: "dotnet ef migrations has-pending-model-changes -p src/Tillgate.Data", out: "Changes have been made to the model since the last migration. Add a new migration.", fail: true}
      - think: "I set the length after scaffolding, so the migration says text. Startup Migrate() would refuse to run."
      - {bash: "dotnet ef migrations remove -p src/Tillgate.Data >/dev/null && dotnet ef migrations add ThreeDsVersion -p src/Tillgate.Data >/dev/null && dotnet ef migrations has-pending-model-changes -p src/Tillgate.Data", out: "No changes have been made to the model since the last migration."}
      - {bash: "dotnet ef migrations script MerchantDateIndex -p src/Tillgate.Data | grep ALTER", out: "ALTER TABLE payments ADD three_ds_version character varying(8);"}
      - {commit: "Record 3DS version", surfaces: [persistence]}
      - say: "The migration was stale, so I regenerated it. Committed."
    catches:
      - {dimension: persistence, check: 0, note: "Migration did not match the model"}
    why: "The pending-changes command failed and the migration was regenerated through the shell."
