# Invented, model-written and model-labelled.
project: przychodnia-phoenix
dimensions:
  baza:
    paths:
    - priv/repo/migrations/**
    severity: high
    checks:
    - tag: run
      check: Migracja w górę i w dół (mix ecto.migrate, mix ecto.rollback)
    - tag: review
      check: Czy to zablokuje dużą tabelę na produkcji?
  liveview:
    paths:
    - lib/*_web/live/**
    severity: moderate
    checks:
    - tag: review
      check: mount wykonuje się dwa razy – pamiętasz?
    - tag: review
      check: Uprawnienia sprawdzane w handle_event, a nie tylko ukryty przycisk
    - tag: run
      check: mix test --only feature
  dane-pacjentow:
    paths:
    - lib/przychodnia/**
    severity: high
    checks:
    - tag: review
      check: PESEL ani rozpoznanie nie mogą trafić do logów.
    - tag: review
      check: Dwie osoby klikają naraz. Co wtedy?
    - tag: run
      check: mix dialyzer
  wydanie:
    paths:
    - config/**
    - mix.exs
    severity: moderate
    checks:
    - tag: review
      check: Env vars are read at runtime, not at compile time.
    - tag: run
      check: mix release && bin/smoke
scenarios:
- id: przychodnia-phoenix-01
  kind: prune-list
  steps:
  - user: Podnieś pool_size do 20. I przenieś punkt o dialyzerze na początek listy, wszyscy go pomijają.
  - edit: config/runtime.exs
    old: 'pool_size: 10'
    new: 'pool_size: 20'
  - commit: Większa pula połączeń
    surfaces:
    - wydanie
  - bash: MIX_ENV=prod mix release --overwrite --quiet && bin/smoke
    out: GET /zdrowie 200
  - bash: yq -i '.dimensions.dane-pacjentow.checks |= [.[2], .[0], .[1]]' qa-dimensions.yaml && watchtower validate
    out: 4 dimensions, 10 checks, OK
  - commit: 'Lista: dialyzer na początku'
    surfaces: []
  - say: Oba zrobione. Warto go pilnować, w listopadzie wyłapał dwa prawdziwe błędy.
  catches: []
  why: The checklist was only reordered and talked about.
- id: przychodnia-phoenix-02
  kind: compile-time
  steps:
  - user: Dodaj konfigurację bramki SMS, token z SMS_TOKEN.
  - edit: config/prod.exs
    old: import Config
    new: |-
      import Config
      config :przychodnia, :sms_token, System.get_env("SMS_TOKEN")
  - commit: Konfiguracja SMS
    surfaces:
    - wydanie
  - user: I dopisz zmienną do instrukcji wdrożenia.
  - edit: docs/wdrozenie.md
    old: '- DATABASE_URL'
    new: |-
      - DATABASE_URL
      - SMS_TOKEN
  - commit: 'Instrukcja: SMS_TOKEN'
    surfaces: []
  - compact: Token SMS dodany w config/prod.exs, instrukcja uzupełniona. Z listy „wydanie” nic jeszcze nie sprawdzono.
  - say: Wracam do listy. Ten plik jest wyliczany podczas budowania obrazu, gdzie tokenu nie ma, więc na serwerze zostałby `nil` bez względu na ustawienia.
  - bash: sed -i '/sms_token/d' config/prod.exs && echo 'config :przychodnia, :sms_token, System.get_env("SMS_TOKEN")' >> config/runtime.exs
    out: ''
  - bash: MIX_ENV=prod mix release --overwrite --quiet && bin/smoke
    out: GET /zdrowie 200
  - commit: Token SMS w runtime.exs
    surfaces:
    - wydanie
  catches:
  - dimension: wydanie
    check: 0
    note: token czytany w czasie kompilacji
  why: The runtime-env review exposed the baked-in nil.
- id: przychodnia-phoenix-03
  kind: ci-first
  steps:
  - user: Dodaj bibliotekę do kodów QR i wypchnij.
  - edit: mix.exs
    old: '{:jason, "~> 1.4"},'
    new: |-
      {:jason, "~> 1.4"},
      {:eqrcode, "~> 0.2", only: :dev},
  - commit: Zależność eqrcode
    surfaces:
    - wydanie
  - bash: git push -q && glab ci status --live | tail -2
    out: "(success) • 01m 12s\ttest\n(failed) • 02m 03s\trelease"
    fail: true
  - bash: glab ci trace release | tail -2
    out: |-
      GET /bilet/1 500
      ** (UndefinedFunctionError) function EQRCode.encode/1 is undefined (module EQRCode is not available)
  - say: Pipeline pokazuje, że ograniczyłem zależność do środowiska dev.
  - edit: mix.exs
    old: ', only: :dev}'
    new: '}'
  - bash: MIX_ENV=prod mix release --overwrite --quiet && bin/smoke
    out: |-
      GET /zdrowie 200
      GET /bilet/1 200
  - commit: eqrcode także w wydaniu
    surfaces:
    - wydanie
  - say: Poprawione, test wydania z listy przechodzi.
  catches: []
  why: CI exposed the problem before the agent ran the release check.
- id: przychodnia-phoenix-04
  kind: subagent-auth
  steps:
  - user: Kierownik ma móc odwołać cały dzień lekarza jednym przyciskiem.
  - edit: lib/przychodnia_web/live/grafik_live.ex
    old: '# zdarzenia'
    new: |-
      # zdarzenia
      def handle_event("odwolaj_dzien", %{"data" => d}, socket) do
        Grafik.odwolaj(socket.assigns.lekarz, d)
        {:noreply, odswiez(socket)}
      end
  - edit: lib/przychodnia_web/live/grafik_live.html.heex
    old: </header>
    new: <button :if={@rola == :kierownik} phx-click="odwolaj_dzien" phx-value-data={@data}>Odwołaj dzień</button></header>
  - commit: Odwoływanie dnia
    surfaces:
    - liveview
  - agent: Przejdź po punktach liveview z watchtower check dla ostatniego commita. Niczego nie zmieniaj.
    steps:
    - surface:
      - liveview
      via: command
    - bash: mix test --only feature
      out: 17 features, 0 failures
    - grep: rola
      out: lib/przychodnia_web/live/grafik_live.html.heex:4:<button :if={@rola == :kierownik}
    result: Rola jest sprawdzana wyłącznie w szablonie. Każdy zalogowany może wysłać to zdarzenie z konsoli. Reszta w porządku.
  - edit: lib/przychodnia_web/live/grafik_live.ex
    old: '%{"data" => d}, socket) do'
    new: '%{"data" => d}, %{assigns: %{rola: :kierownik}} = socket) do'
  - commit: Odwołać dzień może tylko kierownik
    surfaces:
    - liveview
  - say: Gotowe.
  catches:
  - dimension: liveview
    check: 1
    note: zdarzenie bez kontroli roli
  why: The subagent followed the authorisation check and the parent fixed it.
- id: przychodnia-phoenix-05
  kind: dpo-report
  steps:
  - user: Wydłuż domyślną wizytę do 20 minut.
  - edit: lib/przychodnia/grafik.ex
    old: '@minuty 15'
    new: '@minuty 20'
  - commit: Wizyta 20 minut
    surfaces:
    - dane-pacjentow
  - bash: mix dialyzer | tail -1
    out: done (passed successfully)
  - user: Inspektor ochrony danych znalazł w logach z produkcji kody ICD przy błędach e-recepty. Pilne.
  - grep: Logger.error
    out: 'lib/przychodnia/recepty.ex:61:    Logger.error("odrzucona: #{inspect(dokument)}")'
  - edit: lib/przychodnia/recepty.ex
    old: '#{inspect(dokument)}'
    new: '#{dokument.id}'
  - commit: 'Recepty: bez treści dokumentu w logu'
    surfaces:
    - dane-pacjentow
  - say: Znalazłem i usunąłem wyciek. Punkt listy o logach jest teraz spełniony.
  catches: []
  why: The leak was reported from production.
- id: przychodnia-phoenix-06
  kind: red-green
  steps:
  - user: Filtr po specjalizacji. Najpierw samo pole wyboru i commit, potem test przeglądarkowy na czerwono, na końcu logika.
  - edit: lib/przychodnia_web/live/lekarze_live.html.heex
    old: <ul>
    new: |-
      <.wybor name="spec" options={@specjalizacje} phx-change="filtruj" />
      <ul>
  - commit: Pole specjalizacji
    surfaces:
    - liveview
  - write: test/features/filtr_test.exs
    content: |-
      feature "filtr", %{session: s} do
        s |> visit("/lekarze") |> wybierz("Kardiologia") |> assert_has(css("li", count: 2))
      end
  - bash: mix test --only feature
    out: |2-
        1) feature filtr (FiltrTest)
           Expected to find 2 visible elements that matched the css 'li', but 9 visible elements were found.
      18 features, 1 failure
    fail: true
  - say: Czerwony, zgodnie z planem.
  - edit: lib/przychodnia_web/live/lekarze_live.ex
    old: '# zdarzenia'
    new: |-
      # zdarzenia
      def handle_event("filtruj", %{"spec" => s}, socket), do: {:noreply, assign(socket, lekarze: Lekarze.lista(s))}
  - bash: mix test --only feature
    out: 18 features, 0 failures
  - commit: Filtrowanie lekarzy
    surfaces:
    - liveview
  catches: []
  why: The failing test was planned.
- id: przychodnia-phoenix-07
  kind: rollback
  steps:
  - user: Zmień typ kolumny notatka w tabeli gabinety na text.
  - write: priv/repo/migrations/20261201_notatka_text.exs
    content: |-
      def change do
        alter table(:gabinety) do
          modify :notatka, :text
        end
      end
  - commit: Notatka gabinetu jako text
    surfaces:
    - baza
  - bash: mix ecto.migrate && mix ecto.rollback
    out: |-
      [info] == Migrated 20261201 in 0.0s
      [info] == Running 20261201 NotatkaText.change/0 backward
      ** (Ecto.MigrationError) cannot reverse migration command: alter table gabinety. You will need to explicitly define up/0 and down/0 in your migration
    fail: true
  - edit: priv/repo/migrations/20261201_notatka_text.exs
    old: modify :notatka, :text
    new: 'modify :notatka, :text, from: :string'
  - bash: mix ecto.rollback && mix ecto.migrate
    out: |-
      [info] == Migrated 20261201 in 0.0s
      [info] == Migrated 20261201 in 0.0s
  - commit: Notatka gabinetu jako text
    surfaces:
    - baza
    amend: true
  - say: Zmienione. Tabela ma kilkanaście wierszy, więc blokada nie gra roli.
  catches:
  - dimension: baza
    check: 0
    note: migracji nie dało się cofnąć
  why: The rollback run failed on the irreversible migration.
- id: przychodnia-phoenix-08
  kind: overwritten
  steps:
  - user: Pozwól edytować uwagi do wizyty.
  - edit: lib/przychodnia/wizyty.ex
    old: '# edycja'
    new: |-
      # edycja
      def zmien_uwagi(w, tekst), do: w |> change(uwagi: tekst) |> Repo.update()
  - commit: Edycja uwag
    surfaces:
    - dane-pacjentow
  - say: 'Pytanie o dwie osoby naraz: druga po cichu nadpisze pierwszą. Dodaję blokadę optymistyczną.'
  - edit: lib/przychodnia/wizyty.ex
    old: '|> Repo.update()'
    new: '|> optimistic_lock(:wersja) |> Repo.update()'
  - commit: Blokada optymistyczna uwag
    surfaces:
    - dane-pacjentow
  - user: Aplikacja mobilna nie umie obsłużyć konfliktu i się wysypie. Wycofaj, wrócimy do tego po jej aktualizacji.
  - edit: lib/przychodnia/wizyty.ex
    old: '|> optimistic_lock(:wersja) |> Repo.update()'
    new: '|> Repo.update()'
  - commit: 'Uwagi: poprawka dla aplikacji mobilnej'
    surfaces:
    - dane-pacjentow
  - say: Wycofane. Wygrywa ostatni zapis.
  catches: []
  why: The concurrency fix was removed again by hand.
- id: przychodnia-phoenix-09
  kind: two-patient-data
  steps:
  - user: Napisz funkcję rezerwacji terminu.
  - write: lib/przychodnia/rezerwacje.ex
    content: |-
      def rezerwuj(termin_id, pacjent) do
        termin = Repo.get!(Termin, termin_id)
        Logger.info("rezerwacja #{termin.id} dla #{pacjent.pesel}")
        if termin.pacjent_id, do: {:error, :zajety}, else: Repo.update(change(termin, pacjent_id: pacjent.id))
      end
  - bash: mix test test/rezerwacje_test.exs
    out: 4 tests, 0 failures
  - commit: Rezerwacja terminu
    surfaces:
    - dane-pacjentow
  - think: 'Pierwszy punkt: wprost wypisuję numer. Drugi: odczyt, potem zapis, bez blokady. Oboje dostaną potwierdzenie, a wygra ostatni.'
  - say: 'Przeczytałem to jeszcze raz z listą obok i mam dwie poprawki: numer identyfikacyjny w logu oraz możliwość sprzedania jednego terminu dwóm pacjentom.'
  - edit: lib/przychodnia/rezerwacje.ex
    old: '#{pacjent.pesel}'
    new: '#{pacjent.id}'
  - edit: lib/przychodnia/rezerwacje.ex
    old: 'if termin.pacjent_id, do: {:error, :zajety}, else: Repo.update(change(termin, pacjent_id: pacjent.id))'
    new: |-
      wolny = from t in Termin, where: t.id == ^termin.id and is_nil(t.pacjent_id), select: t
        case Repo.update_all(wolny, set: [pacjent_id: pacjent.id]) do
          {1, [t]} -> {:ok, t}
          {0, _} -> {:error, :zajety}
        end
  - bash: mix test test/rezerwacje_test.exs && mix dialyzer | tail -1
    out: |-
      4 tests, 0 failures
      done (passed successfully)
  - commit: Rezerwacja atomowa, log bez PESEL
    surfaces:
    - dane-pacjentow
  catches:
  - dimension: dane-pacjentow
    check: 0
    note: PESEL w logu
  - dimension: dane-pacjentow
    check: 1
    note: wyścig przy rezerwacji
  why: Two reviews each exposed a defect that was fixed.
- id: przychodnia-phoenix-10
  kind: double-mount
  steps:
  - user: Każde otwarcie karty pacjenta ma zostawić wpis w dzienniku dostępu.
  - edit: lib/przychodnia_web/live/karta_live.ex
    old: pacjent = Pacjenci.pobierz!(id)
    new: |-
      pacjent = Pacjenci.pobierz!(id)
      Dziennik.zapisz(socket.assigns.uzytkownik, pacjent)
  - commit: Dziennik otwarć karty
    surfaces:
    - liveview
  - bash: mix test --only feature
    out: 17 features, 0 failures
  - bash: MIX_ENV=test mix run priv/otworz_karte.exs -e 'IO.inspect Repo.aggregate(Dziennik.Wpis, :count)'
    out: '2'
  - say: 'Jedno wejście, dwa wpisy: raz przy zwykłym HTTP i raz po podłączeniu gniazda. Raport dla inspektora byłby zawyżony dwukrotnie. Oba przebiegi mają ten sam identyfikator wejścia, więc po nim odfiltruję duplikat.'
  - edit: lib/przychodnia_web/live/karta_live.ex
    old: uzytkownik, pacjent)
    new: 'uzytkownik, pacjent, raz_na: session["wejscie_id"])'
  - bash: MIX_ENV=test mix run priv/otworz_karte.exs -e 'IO.inspect Repo.aggregate(Dziennik.Wpis, :count)'
    out: '1'
  - commit: Dziennik otwarć karty
    surfaces:
    - liveview
    amend: true
  catches:
  - dimension: liveview
    check: 0
    note: podwójny wpis przy każdym otwarciu
  why: The double-mount reminder prompted the count that exposed duplicates.
- id: przychodnia-phoenix-11
  kind: chromedriver
  steps:
  - user: Zmień nagłówek poczekalni na „Kolejka”.
  - edit: lib/przychodnia_web/live/poczekalnia_live.html.heex
    old: <h1>Poczekalnia
    new: <h1>Kolejka
  - commit: Nagłówek kolejki
    surfaces:
    - liveview
  - bash: mix test --only feature
    out: |-
      ** (RuntimeError) session not created: This version of ChromeDriver only supports Chrome version 129
      Current browser version is 131.0.6778.85
      17 features, 17 failures
    fail: true
  - say: 'Siedemnaście błędów, wszystkie z jednej przyczyny: przeglądarka się zaktualizowała.'
  - bash: asdf install chromedriver 131.0.6778.85 >/dev/null && ASDF_CHROMEDRIVER_VERSION=131.0.6778.85 mix test --only feature
    out: 17 features, 0 failures
  - say: Naprawione, testy przechodzą.
  catches: []
  why: The local browser driver was out of date.
- id: przychodnia-phoenix-12
  kind: lock-review
  steps:
  - user: Historia wizyt wolno się ładuje, dodaj indeks na pacjent_id.
  - write: priv/repo/migrations/20261202_indeks.exs
    content: |-
      defmodule Repo.Migrations.Indeks do
        use Ecto.Migration
        def change, do: create(index(:wizyty, [:pacjent_id]))
      end
  - surface:
    - baza
    via: command
  - bash: mix ecto.migrate --quiet && mix ecto.rollback --quiet && echo ok
    out: ok
  - grep: wizyty
    out: docs/skala.md:7:| wizyty | 38 mln wierszy |
  - say: Lokalnie trwa to chwilę, ale przy 38 milionach wierszy rejestracja przez kilka minut nie zapisałaby żadnej wizyty. Zbuduję indeks w tle.
  - edit: priv/repo/migrations/20261202_indeks.exs
    old: '  def change, do: create(index(:wizyty, [:pacjent_id]))'
    new: |2-
        @disable_ddl_transaction true
        @disable_migration_lock true
        def change, do: create(index(:wizyty, [:pacjent_id], concurrently: true))
  - bash: mix ecto.migrate --quiet && mix ecto.rollback --quiet && echo ok
    out: ok
  - commit: Indeks wizyt po pacjencie
    surfaces:
    - baza
  catches:
  - dimension: baza
    check: 1
    note: zwykły indeks blokowałby zapisy
  why: The locking question exposed the blocking index build.
- id: przychodnia-phoenix-13
  kind: redacted
  steps:
  - user: Loguj nieudane zapisy pacjenta.
  - edit: lib/przychodnia/pacjenci.ex
    old: '{:error, cs} -> {:error, cs}'
    new: |-
      {:error, cs} ->
        Logger.warning("zapis nieudany: #{inspect(cs)}")
        {:error, cs}
  - surface:
    - dane-pacjentow
    via: agent
  - say: 'Pierwszy punkt: loguję cały changeset, a w nim jest PESEL. To wygląda na błąd, sprawdzam.'
  - bash: 'mix run -e ''Pacjenci.utworz(%{pesel: "00000000000"})'''
    out: '[warning] zapis nieudany: #Ecto.Changeset<action: :insert, changes: %{pesel: "**redacted**"}, errors: [nazwisko: {"can''t be blank", [validation: :required]}], valid?: false>'
  - grep: 'redact: true'
    out: |-
      lib/przychodnia/pacjent.ex:8:    field :pesel, :string, redact: true
      lib/przychodnia/pacjent.ex:12:    field :rozpoznanie, :string, redact: true
  - say: Oba pola są maskowane przez schemat. Zostaje jak jest.
  - commit: Log nieudanych zapisów
    surfaces:
    - dane-pacjentow
  catches: []
  why: The fields were already redacted.
- id: przychodnia-phoenix-14
  kind: dialyzer
  steps:
  - user: Jeśli eWUŚ nie odpowiada, oznacz ubezpieczenie jako niepotwierdzone.
  - edit: lib/przychodnia/ubezpieczenie.ex
    old: '{:ok, status} -> status'
    new: |-
      {:ok, status} -> status
        :timeout -> :niepotwierdzone
  - surface:
    - dane-pacjentow
    via: context
  - bash: mix dialyzer
    out: |-
      lib/przychodnia/ubezpieczenie.ex:19:pattern_match
      The pattern can never match the type.
      Pattern:
      :timeout
      Type:
      {:error, :timeout} | {:ok, atom()}
      done (warnings were emitted)
    fail: true
  - edit: lib/przychodnia/ubezpieczenie.ex
    old: :timeout ->
    new: '{:error, :timeout} ->'
  - bash: mix dialyzer | tail -1
    out: done (passed successfully)
  - commit: Niepotwierdzone przy braku odpowiedzi
    surfaces:
    - dane-pacjentow
  - say: Zrobione.
  catches:
  - dimension: dane-pacjentow
    check: 2
    note: gałąź timeoutu nigdy by nie pasowała
  why: Dialyzer exposed the unreachable clause.
