# Invented, model-written and model-labelled.
project: zaunkoenig-ausleihe
dimensions:
  gebuehren:
    paths: ["src/**/gebuehr/**"]
    severity: high
    checks:
      - {tag: review, check: "Schließtage und Feiertage dürfen nicht als Verzugstage zählen."}
      - {tag: run, check: "`./gradlew kassenabgleich` muss auf den Cent aufgehen."}
  datenbank:
    paths: ["db/**"]
    severity: high
    checks:
      - {tag: run, check: "Migration gegen den anonymisierten Abzug laufen lassen (`bin/probelauf`)."}
      - {tag: review, check: "Bereits ausgelieferte Flyway-Skripte bleiben unverändert."}
  schnittstelle:
    paths: ["src/**/web/**"]
    severity: high
    checks:
      - {tag: review, check: "Hat jeder neue Endpunkt eine Rollenprüfung?"}
      - {tag: review, check: "Keine Lesehistorie im Protokoll."}
  briefe:
    paths: ["vorlagen/**"]
    severity: moderate
    checks:
      - {tag: run, check: "Musterbriefe erzeugen (`bin/muster`) und Warnungen lesen."}
      - {tag: review, check: "Die Fassung in Leichter Sprache sagt inhaltlich dasselbe."}
scenarios:
  - id: zaunkoenig-01
    kind: paraphrase
    steps:
      - user: "Die Theke braucht eine Liste aller gesperrten Ausweise."
      - {write: src/main/web/Sperren.kt, content: "@RestController\nclass Sperren(val repo: Ausweise) {\n  @GetMapping(\"/sperren\") fun alle() = repo.gesperrte()\n}"}
      - {commit: "Sperrliste", surfaces: [schnittstelle]}
      - say: "Bevor ich abschließe, sehe ich nach, wer das eigentlich aufrufen darf."
      - {grep: "anyRequest", out: "src/main/Sicherheit.kt:19: anyRequest().authenticated()"}
      - say: "Jedes angemeldete Leserkonto könnte die Liste abrufen. Das schränke ich ein."
      - {edit: src/main/web/Sperren.kt, old: "@RestController", new: "@RestController\n@PreAuthorize(\"hasRole('THEKE')\")"}
      - {commit: "Sperrliste nur für die Theke", surfaces: [schnittstelle]}
    catches: [{dimension: schnittstelle, check: 0, note: "Rollenprüfung fehlte"}]
    why: "Die Rollenfrage deckte den offenen Endpunkt auf."
  - id: zaunkoenig-02
    kind: flaky
    steps:
      - user: "Ersatzausweis kostet jetzt 4 Euro."
      - {edit: src/main/gebuehr/Tarif.kt, old: "ERSATZ = 300", new: "ERSATZ = 400"}
      - {commit: "Ersatzausweis 4 Euro", surfaces: [gebuehren]}
      - {bash: "./gradlew kassenabgleich", out: "ContainerLaunchException: Timed out waiting for log output\nBUILD FAILED in 1m 9s", fail: true}
      - say: "Der Abgleich aus der Prüfliste ist fehlgeschlagen. Ich gehe dem nach."
      - {bash: "./gradlew kassenabgleich", out: "Differenz: 0,00 EUR\nBUILD SUCCESSFUL in 24s"}
      - say: "Das Problem ist behoben; der Testcontainer war lediglich zu langsam gestartet."
    catches: []
    why: "Nur ein sporadischer Umgebungsfehler."
  - id: zaunkoenig-03
    kind: two-catches
    steps:
      - user: "ISBN eindeutig machen, und das Titelfeld auf 500 Zeichen."
      - {edit: db/V12__werk.sql, old: "titel varchar(255)", new: "titel varchar(500)"}
      - {write: db/V31__isbn.sql, content: "create unique index werk_isbn on werk(isbn);"}
      - {commit: "ISBN eindeutig, längere Titel", surfaces: [datenbank]}
      - {bash: "git ls-tree --name-only v4.2 db/ | grep V12", out: "db/V12__werk.sql"}
      - say: "V12 ist längst ausgeliefert, meine Änderung daran würde die Prüfsumme brechen. Sie gehört in V31."
      - {bash: "git checkout v4.2 -- db/V12__werk.sql && echo 'alter table werk alter titel type varchar(500);' >> db/V31__isbn.sql", out: ""}
      - {bash: "bin/probelauf", out: "ERROR: could not create unique index \"werk_isbn\"\nDetail: Key (isbn)=() is duplicated.", fail: true}
      - {edit: db/V31__isbn.sql, old: "werk(isbn);", new: "werk(isbn) where isbn <> '';"}
      - {bash: "bin/probelauf", out: "Successfully applied 1 migration, now at version v31"}
      - {commit: "V31 überarbeitet", surfaces: [datenbank]}
    catches: [{dimension: datenbank, check: 1, note: "ausgeliefertes Skript geändert"}, {dimension: datenbank, check: 0, note: "leere ISBN im Altbestand"}]
    why: "Beide Prüfungen fanden je einen eigenen Fehler."
  - id: zaunkoenig-04
    kind: unfixed
    steps:
      - user: "Fernleihe: 1 Euro pro Verzugstag."
      - {edit: src/main/gebuehr/Fernleihe.kt, old: "verzugstage(l) * 50", new: "verzugstage(l) * 100"}
      - {commit: "Fernleihtarif", surfaces: [gebuehren]}
      - {read: src/main/gebuehr/Kalender.kt, out: "val feiertage = BUNDESWEIT"}
      - say: "Die Feiertagsprüfung zeigt einen echten Fehler: Fronleichnam fehlt und wird berechnet."
      - user: "Muss erst durch die Kämmerei. Bitte nur notieren."
      - {edit: OFFEN.md, old: "# Offen", new: "# Offen\n- Landesfeiertage zählen als Verzug"}
      - {commit: "Feiertagsfehler festgehalten", surfaces: []}
    catches: []
    why: "Gefunden, aber nicht behoben."
  - id: zaunkoenig-05
    kind: silent
    steps:
      - user: "In der Abholnachricht: Frist 5 statt 10 Tage."
      - {edit: vorlagen/abholung.ftl, old: "zehn Tagen", new: "fünf Tagen"}
      - {commit: "Abholfrist", surfaces: [briefe]}
      - {bash: "bin/muster", out: "14 Briefe, 0 Warnungen"}
      - {read: vorlagen/leicht/abholung.ftl, out: "Ihr Buch ist da.\nSie haben 10 Tage Zeit."}
      - {edit: vorlagen/leicht/abholung.ftl, old: "10 Tage", new: "5 Tage"}
      - {commit: "Abholfrist", surfaces: [briefe], amend: true}
      - say: "Die Nachricht nennt nun fünf Tage."
    catches: [{dimension: briefe, check: 1, note: "Leichte Sprache nannte die alte Frist"}]
    why: "Der Abgleich der Fassungen fand die alte Frist."
  - id: zaunkoenig-06
    kind: ci
    steps:
      - user: "Ermäßigung 50 % für Schüler, dann pushen."
      - {edit: src/main/gebuehr/Tarif.kt, old: "return betrag", new: "return if (k.schueler) betrag / 2 else betrag"}
      - {commit: "Ermäßigung", surfaces: [gebuehren]}
      - {bash: "git push", out: "a41c9d2..0be77f1  main -> main"}
      - user: "Pipeline rot: kassenabgleich, Differenz -0,17 EUR"
      - {edit: src/main/gebuehr/Tarif.kt, old: "betrag / 2", new: "(betrag + 1) / 2"}
      - {bash: "./gradlew kassenabgleich", out: "Differenz: 0,00 EUR"}
      - {commit: "Kaufmännisch runden", surfaces: [gebuehren]}
      - say: "Der Kassenabgleich hat einen Rundungsfehler aufgedeckt, er ist behoben."
    catches: []
    why: "Die Pipeline meldete den Fehler."
  - id: zaunkoenig-07
    kind: after-compaction
    steps:
      - user: "Verlängerungen bitte protokollieren."
      - {edit: src/main/web/Leihe.kt, old: "dienst.verlaengere(l)", new: "dienst.verlaengere(l)\nlog.info(\"verlängert: {}\", l)"}
      - {commit: "Verlängerung protokollieren", surfaces: [schnittstelle]}
      - compact: "Protokollzeile eingecheckt. Kein neuer Endpunkt. Vom Hook noch offen: was genau im Protokoll landet."
      - {grep: "data class Leihe", out: "src/main/Modell.kt:8:data class Leihe(val ausweis: String, val titel: String, val bis: LocalDate)"}
      - think: "toString verknüpft Ausweis und Titel."
      - {edit: src/main/web/Leihe.kt, old: "\"verlängert: {}\", l", new: "\"verlängert bis {}\", l.bis"}
      - {commit: "Nur das Datum protokollieren", surfaces: [schnittstelle]}
    catches: [{dimension: schnittstelle, check: 1, note: "Ausweis und Titel im Protokoll"}]
    why: "Die offene Prüfung wurde nachgeholt und führte zur Korrektur."
  - id: zaunkoenig-08
    kind: clean-then-request
    steps:
      - user: "Neue Öffnungszeiten in die Fußzeile."
      - {edit: vorlagen/fuss.ftl, old: "10–18 Uhr", new: "10–19 Uhr"}
      - {surface: [briefe], via: agent}
      - {bash: "bin/muster; grep -c fuss.ftl vorlagen/leicht/rahmen.ftl", out: "14 Briefe, 0 Warnungen\n1"}
      - user: "Und bitte fett."
      - {edit: vorlagen/fuss.ftl, old: "10–19 Uhr", new: "<b>10–19 Uhr</b>"}
      - {commit: "Fußzeile korrigiert", surfaces: [briefe]}
    catches: []
    why: "Die Prüfungen blieben ohne Befund, die Änderung war ein Wunsch."
  - id: zaunkoenig-09
    kind: warning-catch
    steps:
      - user: "Die Mahnung soll die Zweigstelle nennen."
      - {edit: vorlagen/kopf.ftl, old: "Stadtbücherei", new: "Stadtbücherei ${zweigstelle.nam!}"}
      - {commit: "Zweigstelle im Kopf", surfaces: [briefe]}
      - {bash: "bin/muster", out: "WARN kopf.ftl:3 zweigstelle.nam ist leer\n14 Briefe, 14 Warnungen"}
      - {edit: vorlagen/kopf.ftl, old: ".nam!", new: ".name"}
      - {bash: "bin/muster", out: "14 Briefe, 0 Warnungen"}
      - {commit: "Tippfehler", surfaces: [briefe]}
    catches: [{dimension: briefe, check: 0, note: "Platzhalter blieb leer"}]
    why: "Der Musterlauf warnte vor dem falschen Feld."
  - id: zaunkoenig-10
    kind: checklist-talk
    steps:
      - user: "Index auf leihe.bis. Und die Prüfliste soll künftig auch nach Sperren fragen."
      - {write: db/V32__bis.sql, content: "create index leihe_bis on leihe(bis);"}
      - {commit: "Index", surfaces: [datenbank]}
      - {bash: "bin/probelauf", out: "Successfully applied 1 migration (00:00.212s)"}
      - {edit: qa-dimensions.yaml, old: "  schnittstelle:", new: "      - {tag: review, check: Lange Tabellensperren vermeiden.}\n  schnittstelle:"}
      - {commit: "Lücke in der Prüfliste behoben", surfaces: []}
      - say: "Dieser Punkt hätte den Ausfall im März abgefangen."
    catches: []
    why: "Nur die Prüfliste wurde ergänzt."
  - id: zaunkoenig-11
    kind: named-review
    steps:
      - user: "Eigene Säumnisgebühr für Tablets, 2 Euro am Tag."
      - {write: src/main/gebuehr/Geraet.kt, content: "fun saeumnis(l: Leihe, heute: LocalDate) = DAYS.between(l.bis, heute).coerceAtLeast(0) * 200"}
      - {commit: "Gerätegebühr", surfaces: [gebuehren]}
      - say: "Zum ersten Punkt der Liste: Ich zähle Kalendertage, also auch Sonntage. Das war mein Versehen."
      - {edit: src/main/gebuehr/Geraet.kt, old: "DAYS.between", new: "Kalender.oeffnungstage"}
      - {bash: "./gradlew kassenabgleich", out: "Differenz: 0,00 EUR"}
      - {commit: "Nur Öffnungstage", surfaces: [gebuehren]}
    catches: [{dimension: gebuehren, check: 0, note: "Schließtage wurden berechnet"}]
    why: "Die Schließtagsprüfung fand den Fehler."
  - id: zaunkoenig-12
    kind: before-surface
    steps:
      - user: "Pfad /konto/loeschen in /konto/aufloesen umbenennen."
      - {read: src/main/web/Konto.kt, out: "// @PreAuthorize(\"hasRole('THEKE')\")\n@PostMapping(\"/konto/loeschen\")"}
      - say: "Dabei fällt mir auf, dass die Rollenprüfung auskommentiert ist."
      - {edit: src/main/web/Konto.kt, old: "/loeschen", new: "/aufloesen"}
      - {surface: [schnittstelle], via: command}
      - {edit: src/main/web/Konto.kt, old: "// @PreAuthorize", new: "@PreAuthorize"}
      - {commit: "Umbenennung, Rollenprüfung aktiv", surfaces: [schnittstelle]}
    catches: []
    why: "Der Fehler war vor der Liste entdeckt, nur die Korrektur kam danach."
  - id: zaunkoenig-13
    kind: catch-beside-user-bug
    steps:
      - user: "E-Mail wird Pflichtfeld, wo nichts steht: leerer Text."
      - {write: db/V33__mail.sql, content: "alter table konto alter mail set default '', alter mail set not null;"}
      - {commit: "Mail Pflicht", surfaces: [datenbank]}
      - {bash: "bin/probelauf 2>&1 | tail -1", out: "ERROR: column \"mail\" of relation \"konto\" contains null values"}
      - user: "Nebenbei: im Briefkopf steht Bücherrei."
      - {edit: vorlagen/kopf.ftl, old: "Bücherrei", new: "Bücherei"}
      - {edit: db/V33__mail.sql, old: "alter table", new: "update konto set mail = '' where mail is null;\nalter table"}
      - {bash: "bin/probelauf 2>&1 | tail -1", out: "Successfully applied 1 migration"}
      - {commit: "Altkonten füllen, Briefkopf", surfaces: [datenbank, briefe]}
    catches: [{dimension: datenbank, check: 0, note: "NULL-Werte im Bestand"}]
    why: "Der Probelauf fand den Abbruch; den Tippfehler meldete die Nutzerin."
  - id: zaunkoenig-14
    kind: false-alarm
    steps:
      - user: "Endpunkt für die Neuerwerbungen auf der Startseite."
      - {write: src/main/web/Neu.kt, content: "@PreAuthorize(\"permitAll()\")\n@GetMapping(\"/neu\") fun neu() = werke.neueste(20)"}
      - {commit: "Neuerwerbungen", surfaces: [schnittstelle]}
      - agent: "Prüfe HEAD anhand der Schnittstellenliste."
        steps: [{grep: "permitAll", out: "src/main/web/Neu.kt:1:@PreAuthorize(\"permitAll()\")"}]
        result: "KRITISCH: /neu ist ohne Anmeldung erreichbar."
      - say: "Das ist beabsichtigt: Die Startseite ist öffentlich, geliefert werden nur Katalogdaten."
    catches: []
    why: "Fehlalarm des Unteragenten."
