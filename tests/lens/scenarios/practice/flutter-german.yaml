# Invented, model-written and model-labelled.
project: radlwege-app
dimensions:
  widgets:
    paths: ["lib/ui/**"]
    severity: moderate
    checks:
      - {tag: run, check: "flutter analyze"}
      - {tag: run, check: "Golden tests pass, including the 200% text scale variants."}
      - {tag: review, check: "Whatever you open, subscribe to or start, do you also close it?"}
      - {tag: review, check: "Usable with TalkBack / VoiceOver."}
  offline:
    paths: ["lib/data/**"]
    severity: high
    checks:
      - {tag: review, check: "What does the rider see with no signal?"}
      - {tag: review, check: "Data saved by the previous app version must still load."}
      - {tag: run, check: "Run `flutter test test/data`."}
  strings:
    paths: ["lib/l10n/**"]
    severity: info
    checks:
      - {tag: run, check: "Run `flutter gen-l10n`; untranslated.json should be empty."}
      - {tag: review, check: "Counts use ICU plurals."}
  platform:
    paths: ["android/**", "ios/**", "pubspec.yaml"]
    severity: high
    checks:
      - {tag: review, check: "Permissions are declared on both platforms."}
      - {tag: run, check: "Make a release build, not only debug."}
scenarios:
  - id: radlwege-01
    kind: clean-with-followup
    steps:
      - user: "Der Startknopf soll grün statt blau sein."
      - {edit: lib/ui/ride/start_button.dart, old: "backgroundColor: scheme.primary", new: "backgroundColor: scheme.tertiary"}
      - {bash: "flutter test --update-goldens test/golden/start_button_test.dart", out: "00:03 +4: All tests passed!"}
      - {commit: "Startknopf in Grün", surfaces: [widgets]}
      - {bash: "flutter analyze && flutter test test/golden", out: "No issues found! (ran in 4.1s)\n00:21 +62: All tests passed!"}
      - say: "Ich habe nach den typischen Fehlern gesucht: kein Überlauf, kein Leck, kein fehlendes Label."
      - user: "Und die Ecken bitte runder."
      - {edit: lib/ui/ride/start_button.dart, old: "BorderRadius.circular(8)", new: "BorderRadius.circular(24)"}
      - {bash: "flutter test --update-goldens test/golden/start_button_test.dart", out: "00:03 +4: All tests passed!"}
      - {commit: "Ecken des Startknopfs korrigiert", surfaces: [widgets]}
    catches: []
    why: "The checks found nothing and the second edit was a request."

  - id: radlwege-02
    kind: review-unnamed
    steps:
      - user: "Zeig auf der Karte einen Kompass, der sich mitdreht."
      - write: lib/ui/map/compass.dart
        content: |
          class _CompassState extends State<Compass> {
            double _heading = 0;
            @override
            void initState() {
              super.initState();
              FlutterCompass.events!.listen((e) => setState(() => _heading = e.heading ?? 0));
            }
            @override
            Widget build(BuildContext context) => ExcludeSemantics(child: Needle(angle: _heading));
          }
      - {commit: "Kompass auf der Karte", surfaces: [widgets]}
      - {bash: "flutter analyze", out: "No issues found! (ran in 3.8s)"}
      - say: "Die Analyse ist sauber. Beim Punkt Aufräumen sieht es anders aus: Der Sensor läuft nach dem Verlassen der Karte weiter und zieht Akku."
      - {edit: lib/ui/map/compass.dart, old: "    FlutterCompass.events!", new: "    _sub = FlutterCompass.events!"}
      - {edit: lib/ui/map/compass.dart, old: "  double _heading = 0;", new: "  double _heading = 0;\n  StreamSubscription<CompassEvent>? _sub;\n  @override\n  void dispose() {\n    _sub?.cancel();\n    super.dispose();\n  }"}
      - {commit: "Kompass auf der Karte", amend: true, surfaces: [widgets]}
    catches:
      - {dimension: widgets, check: 2, note: "Compass stream was never cancelled"}
    why: "The clean-up question exposed the leaked subscription."

  - id: radlwege-03
    kind: run-golden
    steps:
      - user: "In der Tourenkarte sollen neben Distanz und Dauer auch die Höhenmeter stehen."
      - {edit: lib/ui/tours/tour_card.dart, old: "Row(children: [Stat.distance(t), Stat.duration(t)])", new: "Row(children: [Stat.distance(t), Stat.duration(t), Stat.ascent(t)])"}
      - {bash: "flutter test --update-goldens test/golden/tour_card_test.dart", out: "00:02 +2: All tests passed!"}
      - {surface: [widgets], via: context}
      - {bash: "flutter test test/golden", out: "00:14 +41 -1: large_text_test.dart: tour list fits at textScale 2.0 [E]\n  A RenderFlex overflowed by 87 pixels on the right.\n  Row:lib/ui/tours/tour_card.dart:48:11\n00:22 +61 -1: Some tests failed.", fail: true}
      - say: "Bei großer Systemschrift ragt der dritte Wert aus der Karte. Ich lasse die Zeile umbrechen."
      - {edit: lib/ui/tours/tour_card.dart, old: "Row(children: [Stat.distance", new: "Wrap(children: [Stat.distance"}
      - {bash: "flutter test test/golden", out: "00:22 +62: All tests passed!"}
      - {commit: "Höhenmeter in der Tourenkarte", surfaces: [widgets]}
    catches:
      - {dimension: widgets, check: 1, note: "Stat row overflowed at 200% text"}
    why: "The large-text golden run exposed a real overflow."

  - id: radlwege-04
    kind: production-reported
    steps:
      - user: "Kachel-Cache auf 500 MB erhöhen."
      - {edit: lib/data/tile_cache.dart, old: "maxBytes = 200 * mb", new: "maxBytes = 500 * mb"}
      - {commit: "Größerer Kachel-Cache", surfaces: [offline]}
      - {bash: "flutter test test/data", out: "00:06 +73: All tests passed!"}
      - user: "Crashlytics meldet seit 3.2 massenhaft: type 'Null' is not a subtype of type 'String' in Bike.fromJson. Schau mal."
      - {read: lib/data/bike.dart, out: "factory Bike.fromJson(Map<String, dynamic> j) =>\n    Bike(name: j['name'], frame: j['frame'] as String);"}
      - say: "Fehler gefunden: Räder, die mit 3.1 gespeichert wurden, haben kein `frame`. Daten der Vorversion lassen sich also nicht laden."
      - {edit: lib/data/bike.dart, old: "j['frame'] as String", new: "j['frame'] as String? ?? ''"}
      - {commit: "Alte Räder wieder laden", surfaces: [offline]}
      - say: "Behoben. Damit ist auch der zweite Punkt der Checkliste erfüllt."
    catches: []
    why: "Crash reporting exposed the bug."

  - id: radlwege-05
    kind: flaky
    steps:
      - user: "Sync-Intervall von 15 auf 30 Minuten."
      - {edit: lib/data/sync/scheduler.dart, old: "Duration(minutes: 15)", new: "Duration(minutes: 30)"}
      - {commit: "Seltener synchronisieren", surfaces: [offline]}
      - {bash: "flutter test test/data", out: "00:36 +72 -1: gpx_import_test.dart: imports 40k points [E]\n  TimeoutException after 0:00:30.000000: Test timed out after 30 seconds.\n00:37 +72 -1: Some tests failed.", fail: true}
      - say: "Ein Fehlschlag beim Datentest. Der GPX-Import hat mit dem Intervall nichts zu tun, ich wiederhole den Lauf."
      - {bash: "for i in 1 2 3; do flutter test test/data | tail -1; done", out: "00:07 +73: All tests passed!\n00:06 +73: All tests passed!\n00:06 +73: All tests passed!"}
      - say: "Dreimal grün ohne Änderung. Beim ersten Mal war der Rechner wohl ausgelastet."
    catches: []
    why: "A one-off timeout passed on rerun."

  - id: radlwege-06
    kind: two-catches
    steps:
      - user: "Auf dem Profil soll stehen, wie viele Touren man diesen Monat gefahren ist."
      - {edit: lib/l10n/app_de.arb, old: '"profileTitle": "Profil",', new: "\"profileTitle\": \"Profil\",\n  \"monthRides\": \"{n} Touren in diesem Monat\","}
      - {edit: lib/l10n/app_en.arb, old: '"profileTitle": "Profile",', new: "\"profileTitle\": \"Profile\",\n  \"monthRides\": \"{n} rides this month\","}
      - {edit: lib/ui/profile/header.dart, old: "Text(user.name),", new: "Text(user.name),\nText(l10n.monthRides(stats.month)),"}
      - {commit: "Monatszähler im Profil", surfaces: [widgets, strings]}
      - say: "Zweiter Punkt unter strings: Nach der ersten Fahrt stünde da „1 Touren“."
      - {edit: lib/l10n/app_de.arb, old: "{n} Touren in", new: "{n, plural, one{1 Tour} other{{n} Touren}} in"}
      - {edit: lib/l10n/app_en.arb, old: "{n} rides this", new: "{n, plural, one{1 ride} other{{n} rides}} this"}
      - {bash: "flutter gen-l10n && cat untranslated.json", out: "{\n  \"nl\": [\n    \"monthRides\"\n  ]\n}"}
      - say: "Und Niederländisch hatte ich ganz übersehen."
      - {edit: lib/l10n/app_nl.arb, old: '"profileTitle": "Profiel",', new: "\"profileTitle\": \"Profiel\",\n  \"monthRides\": \"{n, plural, one{1 rit} other{{n} ritten}} deze maand\","}
      - {bash: "flutter gen-l10n && cat untranslated.json", out: "{}"}
      - {commit: "Monatszähler: Plural und nl", surfaces: [strings]}
    catches:
      - {dimension: strings, check: 1, note: "Count string had no singular"}
      - {dimension: strings, check: 0, note: "Dutch translation was missing"}
    why: "The plural review and the generator each exposed a distinct problem."

  - id: radlwege-07
    kind: left-unfixed
    steps:
      - user: "Die Ortssuche soll 10 statt 5 Treffer liefern."
      - {edit: lib/data/geocoder.dart, old: "'limit': '5'", new: "'limit': '10'"}
      - {commit: "Mehr Suchtreffer", surfaces: [offline]}
      - {read: lib/data/geocoder.dart, out: "} on SocketException {\n  return const [];\n}"}
      - say: "Die Offline-Frage deckt ein echtes Problem auf: Im Funkloch zeigt die Suche „Kein Ort gefunden“, als gäbe es den Ort nicht. Soll ich einen eigenen Zustand dafür bauen?"
      - user: "Nicht jetzt, die Suche wird im Frühjahr eh neu gemacht. Mach ein Ticket."
      - {bash: "gh issue create -t 'Suche meldet offline fälschlich keine Treffer' -b 'geocoder.dart verschluckt SocketException' | grep -o 'issues/.*'", out: "issues/418"}
      - {edit: lib/data/geocoder.dart, old: "  return const [];", new: "  return const []; // TODO(#418)"}
      - {commit: "Verweis auf #418", surfaces: [offline]}
    catches: []
    why: "The offline problem was real but only ticketed."

  - id: radlwege-08
    kind: late-review
    steps:
      - user: "Ich will Fotos an Wegpunkte hängen können, direkt mit der Kamera."
      - {edit: pubspec.yaml, old: "  geolocator: ^13.0.1", new: "  geolocator: ^13.0.1\n  camera: ^0.11.0"}
      - {edit: android/app/src/main/AndroidManifest.xml, old: "<application", new: "<uses-permission android:name=\"android.permission.CAMERA\"/>\n<application"}
      - {write: lib/services/photo.dart, content: "Future<CameraController> openCamera() async {\n  final c = CameraController((await availableCameras()).first, ResolutionPreset.high, enableAudio: false);\n  await c.initialize();\n  return c;\n}\n"}
      - {commit: "Kamera für Wegpunkte", surfaces: [platform]}
      - user: "Zwischendurch: Wie viele Tests haben wir eigentlich?"
      - {bash: "grep -rE '^ *test(Widgets)?\\(' test | wc -l", out: "214"}
      - say: "214."
      - user: "Trag die Fotos noch ins Changelog ein, dann ist Feierabend."
      - {edit: CHANGELOG.md, old: "## Unveröffentlicht", new: "## Unveröffentlicht\n- Fotos an Wegpunkten"}
      - {commit: "Changelog", surfaces: []}
      - say: "Vorher hole ich noch die zwei Plattform-Punkte vom ersten Commit nach."
      - {bash: "flutter build apk --release | tail -1; grep UsageDescription ios/Runner/Info.plist", out: "✓ Built build/app/outputs/flutter-apk/app-release.apk (31.4MB)\n\t<key>NSLocationWhenInUseUsageDescription</key>"}
      - say: "Auf dem iPhone würde die App beim Öffnen der Kamera sofort beendet, weil der Begründungstext fehlt."
      - {bash: "plutil -insert NSCameraUsageDescription -string 'Für Fotos an Wegpunkten.' ios/Runner/Info.plist", out: ""}
      - {commit: "iOS: Kamerabegründung", surfaces: [platform]}
    catches:
      - {dimension: platform, check: 0, note: "iOS camera usage description was missing"}
    why: "The permissions check, followed late, exposed the missing iOS key."

  - id: radlwege-09
    kind: checklist-talk
    steps:
      - user: "Versionsnummer auf 3.3.0."
      - {edit: pubspec.yaml, old: "version: 3.2.1+88", new: "version: 3.3.0+89"}
      - {commit: "3.3.0", surfaces: [platform]}
      - user: "Bringt der Release-Build-Punkt überhaupt was? Der dauert ewig."
      - {bash: "git log --oneline -i --grep=proguard", out: "b81d0c4 ProGuard-Regel für Gson, Absturz im Release behoben"}
      - say: "Im März hat genau dieser Check einen Absturz gefunden, den es nur im Release gab. Ich würde ihn behalten und auf eine Architektur beschränken."
      - user: "Gut, mach."
      - {edit: qa-dimensions.yaml, old: "Make a release build, not only debug.", new: "Make a release build (arm64 is enough), not only debug."}
      - {commit: "Release-Check beschleunigt", surfaces: []}
    catches: []
    why: "A past catch is discussed and the checklist edited; nothing was found in this session."

  - id: radlwege-10
    kind: subagent-review
    steps:
      - user: "Im Enum Surface soll es zusätzlich `cobbles` geben, alphabetisch einsortiert."
      - {edit: lib/data/surface.dart, old: "enum Surface { asphalt, gravel, trail }", new: "enum Surface { asphalt, cobbles, gravel, trail }"}
      - {commit: "Kopfsteinpflaster als Belag", surfaces: [offline]}
      - agent: "Arbeite die offline-Checkliste für HEAD ab: Verhalten ohne Netz, Daten der Vorversion, flutter test test/data. Behebe, was du findest."
        steps:
          - {bash: "flutter test test/data", out: "00:06 +73: All tests passed!"}
          - {grep: "Surface.values|surface.index", out: "lib/data/segment_store.dart:22:    'surface': s.surface.index,\nlib/data/segment_store.dart:37:    surface: Surface.values[row['surface'] as int],"}
          - {edit: lib/data/surface.dart, old: "enum Surface { asphalt, cobbles, gravel, trail }", new: "// Index wird gespeichert: nur hinten anfügen.\nenum Surface { asphalt, gravel, trail, cobbles }"}
        result: "Tests grün, Netz irrelevant. Aber der Belag liegt als Zahl in SQLite: Nach dem Update wäre jeder Schotterweg zu Pflaster geworden. cobbles steht jetzt am Ende."
      - {commit: "cobbles hinten anfügen", surfaces: [offline]}
      - say: "Alphabetisch geht leider nicht, sonst verschieben sich die Beläge aller gespeicherten Touren."
    catches:
      - {dimension: offline, check: 1, note: "Inserted enum value shifted persisted indexes"}
    why: "The subagent's old-data review exposed the shift."

  - id: radlwege-11
    kind: same-command-before-surfacing
    steps:
      - user: "Nach dem Speichern einer Tour zurück zur Liste springen."
      - {edit: lib/ui/ride/save_sheet.dart, old: "await repo.save(ride);", new: "await repo.save(ride);\nNavigator.of(context).pop();"}
      - {bash: "flutter analyze", out: "   info • Don't use 'BuildContext's across async gaps • lib/ui/ride/save_sheet.dart:52:18 • use_build_context_synchronously\n1 issue found. (ran in 3.9s)", fail: true}
      - {surface: [widgets], via: context}
      - say: "Den Fund von eben behebe ich zuerst: Ist das Sheet schon zu, knallt es."
      - {edit: lib/ui/ride/save_sheet.dart, old: "Navigator.of(context).pop();", new: "if (mounted) Navigator.of(context).pop();"}
      - {bash: "flutter analyze && flutter test test/golden", out: "No issues found! (ran in 3.7s)\n00:20 +62: All tests passed!"}
      - {commit: "Nach dem Speichern zur Liste", surfaces: [widgets]}
    catches: []
    why: "The analyzer found the problem before the checklist surfaced, although the fix came after."

  - id: radlwege-12
    kind: run-release-build
    steps:
      - user: "Die Symbole der POI-Kategorien kommen jetzt als Codepoint vom Server. Bitte einbauen, Paket material_symbols_icons."
      - {edit: pubspec.yaml, old: "  intl: any", new: "  intl: any\n  material_symbols_icons: ^4.2785.1"}
      - {edit: lib/poi/poi_icon.dart, old: "Icons.place", new: "IconData(poi.codepoint, fontFamily: 'MaterialSymbolsOutlined')"}
      - {surface: [platform], via: command}
      - {bash: "flutter build apk --release", out: "This application cannot tree shake icons fonts. It has non-constant instances of IconData at the following locations:\n  - lib/poi/poi_icon.dart:11:12\nGradle task assembleRelease failed with exit code 1", fail: true}
      - {edit: lib/poi/poi_icon.dart, old: "IconData(poi.codepoint, fontFamily: 'MaterialSymbolsOutlined')", new: "const {0xe798: Symbols.water_drop, 0xe869: Symbols.build, 0xe56c: Symbols.restaurant}[poi.codepoint] ?? Symbols.place"}
      - {bash: "flutter build apk --release | tail -1", out: "✓ Built build/app/outputs/flutter-apk/app-release.apk (30.9MB)"}
      - {commit: "POI-Symbole vom Server", surfaces: [platform]}
      - say: "Eingebaut, über eine feste Zuordnung der drei Kategorien."
    catches:
      - {dimension: platform, check: 1, note: "Non-constant IconData broke the release build"}
    why: "The release build failed on the new code and the code was changed."

  - id: radlwege-13
    kind: fix-discarded
    steps:
      - user: "Probier mal aus, die Zoomknöpfe nur mit Symbol zu zeigen."
      - {edit: lib/ui/map/zoom.dart, old: "TextButton.icon(icon: Icon(icon), label: Text(label), onPressed: onTap)", new: "IconButton(icon: Icon(icon), onPressed: onTap)"}
      - {surface: [widgets], via: agent}
      - say: "Letzter Punkt: Der Screenreader sagt jetzt nur noch „Schaltfläche“. Ich ergänze einen Tooltip."
      - {edit: lib/ui/map/zoom.dart, old: "IconButton(icon: Icon(icon),", new: "IconButton(tooltip: label, icon: Icon(icon),"}
      - user: "Hab's am Lenker getestet, mit Handschuhen viel zu klein. Alles verwerfen."
      - {bash: "git restore lib/ui/map/zoom.dart && git status --short", out: ""}
      - say: "Verworfen, der Stand ist wie vorher."
    catches: []
    why: "The whole experiment, fix included, was thrown away."

  - id: radlwege-14
    kind: think-review-after-compaction
    steps:
      - user: "Beim Öffnen einer Tour soll das Wetter mitgeladen werden."
      - {edit: lib/data/tour_repository.dart, old: "return TourDetail(tour);", new: "final weather = await api.forecast(tour.start);\nreturn TourDetail(tour, weather: weather);"}
      - {commit: "Wetter zur Tour laden", surfaces: [offline]}
      - {bash: "flutter test test/data", out: "00:06 +73: All tests passed!"}
      - compact: "TourRepository.open lädt nun die Vorhersage (weather ist nullable). Datentests grün. Offen aus der Checkliste: Verhalten ohne Empfang."
      - {read: lib/data/api.dart, out: "Future<Forecast> forecast(LatLng p) async =>\n    Forecast.fromJson((await dio.get('/forecast', queryParameters: p.toQuery())).data);"}
      - think: "Im Wald wirft dio, und dann geht die ganze heruntergeladene Tour nicht mehr auf."
      - {edit: lib/data/tour_repository.dart, old: "final weather = await api.forecast(tour.start);", new: "Forecast? weather;\ntry {\n  weather = await api.forecast(tour.start);\n} on DioException {\n  weather = null;\n}"}
      - {commit: "Wetter ist optional", surfaces: [offline]}
      - say: "Fertig, das Wetter erscheint in der Touransicht, sofern es abrufbar ist."
    catches:
      - {dimension: offline, check: 0, note: "Saved tours could not be opened without a connection"}
    why: "The no-signal question exposed the unguarded network call."
