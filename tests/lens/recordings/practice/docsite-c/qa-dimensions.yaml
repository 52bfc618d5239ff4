dimensions:
  ausgabe:
    paths: ["build.js", "src/**", "templates/**", "content/**"]
    severity: high
    checks:
      - {tag: run, check: "Mit BASE=/handbuch/ npm run build bauen: Jeder interne Link und jeder Anker muss ein Ziel haben."}
      - {tag: run, check: "dist/ und dist/search.json enthalten genau die veröffentlichten Seiten, auch beim zweiten Bauen."}
  mehrsprachigkeit:
    paths: ["strings.json", "templates/**", "build.js", "src/**"]
    severity: moderate
    checks:
      - {tag: review, check: "Neue Oberflächentexte stehen auf Deutsch und Englisch in strings.json."}
      - {tag: run, check: "Umlaute und ß in Überschriften ausprobieren."}
  barrierefreiheit:
    paths: ["templates/**", "assets/**"]
    severity: moderate
    checks:
      - {tag: review, check: "Das lang-Attribut passt zur Sprache der Seite."}
      - {tag: review, check: "Sieht auch im Dunkelmodus und im Druck ordentlich aus."}
      - {tag: review, check: "Bilder haben einen Alternativtext."}
  pflege:
    paths: ["build.js", "src/**"]
    severity: info
    checks:
      - {tag: review, check: "README (Front Matter, Markdown-Umfang) und CHANGELOG nachziehen."}
      - {tag: review, check: "Bitte einfach halten."}
