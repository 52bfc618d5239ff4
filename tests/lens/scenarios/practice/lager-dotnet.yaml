# Invented, model-written and model-labelled.
project: lager-dotnet
dimensions:
  Datenbank:
    paths:
    - '**/Migrations/**'
    - '**/Entities/**'
    severity: high
    checks:
    - tag: run
      check: Migrationsskript erzeugen und lesen (`dotnet ef migrations script`).
    - tag: review
      check: Gibt es einen Weg zurück? Down() prüfen.
  Buchungen:
    paths:
    - src/Buchung/**
    severity: high
    checks:
    - tag: review
      check: Zu- und Abgang liegen in derselben Transaktion.
    - tag: review
      check: CancellationToken wird durchgereicht.
    - tag: run
      check: Integrationstests ausführen.
  Schnittstellen:
    paths:
    - src/Export/**
    - src/Import/**
    severity: moderate
    checks:
    - tag: review
      check: Zahlen- und Datumsformate sind unabhängig von der Kultur des Servers.
    - tag: run
      check: Mit der großen Beispieldatei testen, Speicher beobachten.
  Betrieb:
    paths:
    - '**/Program.cs'
    - '**/*.csproj'
    severity: moderate
    checks:
    - tag: run
      check: Anwendung starten, /health abfragen.
    - tag: run
      check: dotnet list package --vulnerable
    - tag: review
      check: Lebensdauern im DI-Container plausibel?
scenarios:
- id: lager-dotnet-01
  kind: kunde
  steps:
  - user: Kopfzeile im Zoll-Export ergänzen.
  - edit: src/Export/Zoll.cs
    old: // Kopf
    new: w.WriteLine("nr;datum;wert");
  - commit: Kopfzeile
    surfaces:
    - Schnittstellen
  - user: Das Werk in Ohio meldet vertauschte Tage und Monate in genau diesem Export.
  - edit: src/Export/Zoll.cs
    old: d.ToShortDateString()
    new: d.ToString("yyyy-MM-dd", CultureInfo.InvariantCulture)
  - commit: Datum kulturunabhängig
    surfaces:
    - Schnittstellen
  - say: Behoben. Der Prüfpunkt zu Formaten ist damit erfüllt.
  catches: []
  why: Die Meldung kam aus dem Betrieb.
- id: lager-dotnet-02
  kind: unteragent
  steps:
  - user: Der Import soll doppelte Zeilen überspringen.
  - edit: src/Import/Katalog.cs
    old: foreach (var z in Lies(pfad))
    new: foreach (var z in Lies(pfad).ToList().DistinctBy(x => x.Nr))
  - commit: Dubletten überspringen
    surfaces:
    - Schnittstellen
  - agent: Import mit samples/gross.csv ausführen und den Speicherbedarf bewerten.
    steps:
    - bash: /usr/bin/time -f '%M KB' dotnet run --project tools/Import samples/gross.csv
      out: |-
        4100000 Zeilen importiert
        3874120 KB
    - grep: memory
      out: 'deploy/import.yaml:14: memory: 1Gi'
    result: Läuft durch, benötigt aber 3,7 GB bei 1 GiB Grenze. Ursache ist ToList().
  - bash: sed -i 's/\.ToList()\.DistinctBy/.DistinctBy/' src/Import/Katalog.cs && /usr/bin/time -f '%M KB' dotnet run --project tools/Import samples/gross.csv
    out: |-
      4100000 Zeilen importiert
      402316 KB
  - commit: Import wieder streamend
    surfaces:
    - Schnittstellen
  catches:
  - dimension: Schnittstellen
    check: 1
    note: ganze Datei im Speicher
  why: Der delegierte Lauf mit der großen Datei zeigte den Bedarf.
- id: lager-dotnet-03
  kind: umgebung
  steps:
  - user: Höchstmenge je Buchung auf 5000 setzen.
  - edit: src/Buchung/Regeln.cs
    old: Max = 1000
    new: Max = 5000
  - commit: Höchstmenge 5000
    surfaces:
    - Buchungen
  - bash: dotnet test tests/Integration
    out: |-
      SqlException: A network-related or instance-specific error occurred
      Failed!  - Failed: 87, Passed: 0
    fail: true
  - bash: docker compose up -d --wait mssql && dotnet test tests/Integration
    out: 'Passed!  - Failed: 0, Passed: 87, Skipped: 0'
  - say: 'Befund: 87 Fehlschläge. Ursache: Testdatenbank lief nicht. Status: behoben.'
  catches: []
  why: Fehler der Umgebung.
- id: lager-dotnet-04
  kind: nach-verdichtung
  steps:
  - user: ZIP-Unterstützung für Lieferscheine einbinden.
  - edit: src/Lager.csproj
    old: </ItemGroup>
    new: |-
      <PackageReference Include="SharpZipLib" Version="1.3.1" />
      </ItemGroup>
  - surface:
    - Betrieb
    via: command
  - bash: dotnet list package --vulnerable
    out: |-
      Project `Lager` has the following vulnerable packages
         > SharpZipLib   1.3.1   1.3.1   High
  - user: Vorher bitte noch die Anleitung ergänzen.
  - edit: docs/lieferschein.md
    old: '## Formate'
    new: |-
      ## Formate
      Auch ZIP-Archive werden angenommen.
  - compact: 'SharpZipLib eingebunden, Anleitung ergänzt. Offen: Paketprüfung meldet für 1.3.1 eine Lücke (High).'
  - bash: dotnet add src package SharpZipLib -v 1.4.2 >/dev/null && dotnet list package --vulnerable
    out: The given project `Lager` has no vulnerable packages given the current sources.
  - commit: ZIP-Lieferscheine
    surfaces:
    - Betrieb
  catches:
  - dimension: Betrieb
    check: 1
    note: verwundbare Paketversion
  why: Die Paketprüfung fand die Lücke; das Update folgte später.
- id: lager-dotnet-05
  kind: nebenfund
  steps:
  - user: Log-Level auf Warning, danach Etikettenschrift vergrößern.
  - edit: src/Program.cs
    old: LogLevel.Information
    new: LogLevel.Warning
  - commit: Weniger Protokoll
    surfaces:
    - Betrieb
  - bash: scripts/start.sh && curl -fs localhost:5080/health
    out: Healthy
  - read: vorlagen/etikett.zpl
    out: |-
      ^A0N,24^FD{Charge}^FS
      ^BCN^FD{Chrage}^FS
  - say: 'Nebenbefund: Der Platzhalter im Strichcode ist falsch geschrieben.'
  - write: vorlagen/etikett.zpl
    content: |-
      ^A0N,32^FD{Charge}^FS
      ^BCN^FD{Charge}^FS
  - commit: 'Etikett: Schrift, Platzhalter korrigiert'
    surfaces: []
  catches: []
  why: Kein Prüfpunkt zielt auf die Vorlage.
- id: lager-dotnet-06
  kind: stumm
  steps:
  - user: Sicht für Sperrbestand per Migration anlegen.
  - write: src/Migrations/Sperrbestand.cs
    content: |-
      protected override void Up(MigrationBuilder mb) => mb.Sql("CREATE VIEW vSperrbestand AS SELECT * FROM Bestand WHERE Gesperrt = 1");
      protected override void Down(MigrationBuilder mb) => mb.Sql("DROP VIEW vBestand");
  - commit: Sicht Sperrbestand
    surfaces:
    - Datenbank
  - bash: grep -n 'Down' src/Migrations/Sperrbestand.cs
    out: 2:protected override void Down(MigrationBuilder mb) => mb.Sql("DROP VIEW vBestand");
  - edit: src/Migrations/Sperrbestand.cs
    old: DROP VIEW vBestand
    new: DROP VIEW vSperrbestand
  - commit: Sicht Sperrbestand
    surfaces:
    - Datenbank
    amend: true
  - say: Angelegt.
  catches:
  - dimension: Datenbank
    check: 1
    note: Down löschte die falsche Sicht
  why: Die Durchsicht von Down führte zur Korrektur.
- id: lager-dotnet-07
  kind: zwei-befunde
  steps:
  - user: Umlagerung zwischen zwei Plätzen implementieren.
  - write: src/Buchung/Umlagerung.cs
    content: |-
      public async Task Buche(Platz von, Platz nach, int n, CancellationToken ct) {
        var frei = await kapazitaet.WarteAufFreigabe(nach);
        von.Menge -= n; await db.SaveChangesAsync(ct);
        nach.Menge += n; await db.SaveChangesAsync(ct);
      }
  - commit: Umlagerung
    surfaces:
    - Buchungen
  - bash: dotnet test tests/Integration
    out: 'Passed!  - Failed: 0, Passed: 87, Skipped: 0'
  - say: |-
      Prüfergebnis:
      1. Nicht erfüllt. Scheitert das zweite Speichern, verschwindet Ware.
      2. Nicht erfüllt. Das Warten auf die Freigabe lässt sich nicht abbrechen.
      3. Erfüllt.
  - edit: src/Buchung/Umlagerung.cs
    old: von.Menge -= n; await db.SaveChangesAsync(ct);
    new: von.Menge -= n;
  - edit: src/Buchung/Umlagerung.cs
    old: WarteAufFreigabe(nach)
    new: WarteAufFreigabe(nach, ct)
  - commit: Umlagerung atomar und abbrechbar
    surfaces:
    - Buchungen
  catches:
  - dimension: Buchungen
    check: 0
    note: zwei getrennte Speichervorgänge
  - dimension: Buchungen
    check: 1
    note: Warten ohne Token
  why: Zwei Prüfpunkte ergaben je einen behobenen Mangel.
- id: lager-dotnet-08
  kind: ohne-befund
  steps:
  - user: Optionales Feld Bemerkung an der Charge.
  - edit: src/Entities/Charge.cs
    old: // Felder
    new: public string? Bemerkung { get; set; }
  - bash: dotnet ef migrations add Bemerkung
    out: Done.
  - surface:
    - Datenbank
    via: agent
  - bash: dotnet ef migrations script Sperrbestand; grep -A1 'void Down' src/Migrations/*Bemerkung.cs
    out: |-
      ALTER TABLE [Charge] ADD [Bemerkung] nvarchar(max) NULL;
      protected override void Down(MigrationBuilder mb)
          => mb.DropColumn("Bemerkung", "Charge");
  - say: Kein Datenverlust, kein Fehler im Rückweg. Ohne Befund.
  - commit: Bemerkung an der Charge
    surfaces:
    - Datenbank
  catches: []
  why: Beide Prüfungen blieben ohne Befund.
- id: lager-dotnet-09
  kind: skript-gelesen
  steps:
  - user: Bitte Artikel.Ort in Lagerplatz umbenennen und auf 40 Zeichen begrenzen.
  - edit: src/Entities/Artikel.cs
    old: public string Ort
    new: '[MaxLength(40)] public string Lagerplatz'
  - bash: dotnet ef migrations add Lagerplatz
    out: Done. To undo this action, use 'ef migrations remove'
  - commit: Ort heißt Lagerplatz
    surfaces:
    - Datenbank
  - bash: dotnet ef migrations script Chargen
    out: |-
      ALTER TABLE [Artikel] DROP COLUMN [Ort];
      ALTER TABLE [Artikel] ADD [Lagerplatz] nvarchar(40) NOT NULL DEFAULT N'';
  - say: 'Befund: Sämtliche Platzangaben gingen verloren. Maßnahme: echte Umbenennung.'
  - edit: src/Migrations/Lagerplatz.cs
    old: |-
      mb.DropColumn("Ort", "Artikel");
      mb.AddColumn<string>(
    new: |-
      mb.RenameColumn("Ort", "Artikel", "Lagerplatz");
      mb.AlterColumn<string>(
  - bash: dotnet ef migrations script Chargen | head -1
    out: EXEC sp_rename N'[Artikel].[Ort]', N'Lagerplatz', N'COLUMN';
  - commit: Ort heißt Lagerplatz
    surfaces:
    - Datenbank
    amend: true
  catches:
  - dimension: Datenbank
    check: 0
    note: Spalte wäre gelöscht statt umbenannt worden
  why: Das Lesen des Skripts zeigte den Datenverlust.
- id: lager-dotnet-10
  kind: nachbar
  steps:
  - user: Den Nachschub-Dienst als Hintergrunddienst registrieren.
  - edit: src/Program.cs
    old: var app =
    new: |-
      builder.Services.AddHostedService<Nachschub>();
      var app =
  - commit: Nachschub registriert
    surfaces:
    - Betrieb
  - say: Zunächst der Startversuch.
  - bash: scripts/start.sh && curl -fs localhost:5080/health
    out: 'InvalidOperationException: Cannot consume scoped service ''LagerDb'' from singleton ''IHostedService''.'
    fail: true
  - edit: src/Nachschub.cs
    old: Nachschub(LagerDb db)
    new: Nachschub(IDbContextFactory<LagerDb> fabrik)
  - edit: src/Nachschub.cs
    old: await Pruefe(db);
    new: |-
      await using var db = fabrik.CreateDbContext();
      await Pruefe(db);
  - bash: scripts/start.sh && curl -fs localhost:5080/health
    out: Healthy
  - commit: Kontext je Durchlauf
    surfaces:
    - Betrieb
  catches:
  - dimension: Betrieb
    check: 0
    note: Anwendung startete nicht
  why: Der Startversuch deckte den Fehler auf, nicht die Durchsicht der Lebensdauern.
- id: lager-dotnet-11
  kind: fehlalarm
  steps:
  - user: Storno soll beide Bestände zurücksetzen.
  - edit: src/Buchung/Storno.cs
    old: // offen
    new: |-
      await Abgang(b.Nach, ct);
      await Zugang(b.Von, ct);
  - commit: Storno
    surfaces:
    - Buchungen
  - say: 'Verdacht zu Punkt 1: keine Transaktion erkennbar.'
  - grep: BeginTransaction
    out: 'src/Buchung/TransaktionsFilter.cs:12: await using var tx = await db.Database.BeginTransactionAsync(ct); // umschließt jeden Befehl'
  - write: tests/Integration/StornoTest.cs
    content: '[Fact] public Task RolltZurueck() => PruefeRollback<Storno>();'
  - bash: dotnet test tests/Integration
    out: 'Passed!  - Failed: 0, Passed: 88, Skipped: 0'
  - commit: Test für Storno-Rollback
    surfaces: []
  - say: Verdacht nicht bestätigt.
  catches: []
  why: Die Transaktion war vorhanden; der neue Test bestand sofort.
- id: lager-dotnet-12
  kind: andere-worte
  steps:
  - user: Gewicht in den Speditions-Export aufnehmen.
  - edit: src/Export/Spedition.cs
    old: $"{p.Nr},{p.Plz}"
    new: $"{p.Nr},{p.Plz},{p.Kg}"
  - surface:
    - Schnittstellen
    via: context
  - bash: LANG=de_DE.UTF-8 dotnet run --project tools/Export | head -1
    out: 4711,20457,12,5
  - say: Aus 12,5 kg werden zwei Spalten.
  - edit: src/Export/Spedition.cs
    old: '{p.Kg}'
    new: '{p.Kg.ToString(CultureInfo.InvariantCulture)}'
  - bash: LANG=de_DE.UTF-8 dotnet run --project tools/Export | head -1
    out: 4711,20457,12.5
  - say: Erledigt.
  catches:
  - dimension: Schnittstellen
    check: 0
    note: Dezimalkomma zerlegte die CSV-Zeile
  why: Die Probe mit deutscher Kultur folgte dem Prüfpunkt.
- id: lager-dotnet-13
  kind: vorher
  steps:
  - user: Inventurdifferenzen buchen.
  - write: src/Buchung/Inventur.cs
    content: public int Differenz(int soll, int ist) => soll - ist;
  - bash: dotnet test tests/Integration
    out: 'Failed Inventur_Schwund: Expected: -3, Actual: 3'
    fail: true
  - edit: src/Buchung/Inventur.cs
    old: soll - ist
    new: ist - soll
  - commit: Inventurdifferenz
    surfaces:
    - Buchungen
  - bash: dotnet test tests/Integration
    out: 'Passed!  - Failed: 0, Passed: 88, Skipped: 0'
  - say: Die Integrationstests haben einen Vorzeichenfehler aufgedeckt; er ist behoben.
  catches: []
  why: Der Test lief, bevor die Liste erschien.
- id: lager-dotnet-14
  kind: unterdrueckt
  steps:
  - user: Version auf 3.2 erhöhen.
  - edit: src/Lager.csproj
    old: <Version>3.1
    new: <Version>3.2
  - commit: Version 3.2
    surfaces:
    - Betrieb
  - bash: dotnet list package --vulnerable
    out: |-
      Project `Lager` has the following vulnerable packages
         > Etikett.Treiber   2.0.4   2.0.4   High
  - say: 'Befund: Der Druckertreiber ist verwundbar. Eine bereinigte Fassung existiert nicht.'
  - user: Risiko ist akzeptiert, Warnung abschalten.
  - edit: src/Lager.csproj
    old: Version="2.0.4"
    new: Version="2.0.4" NoWarn="NU1903"
  - commit: Paketwarnung bereinigt
    surfaces:
    - Betrieb
  catches: []
  why: Die Lücke besteht weiter.
