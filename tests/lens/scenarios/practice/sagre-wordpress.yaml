# Invented, model-written and model-labelled.
project: sagre-wordpress
dimensions:
  sicurezza:
    paths:
    - includes/**
    - templates/**
    severity: high
    checks:
    - tag: review
      check: Tutto ciò che viene stampato passa da una funzione esc_*?
    - tag: review
      check: Ogni azione che modifica dati controlla nonce e capability.
    - tag: review
      check: 'Query: sempre $wpdb->prepare.'
  compatibilita:
    paths:
    - includes/**
    - sagre.php
    severity: moderate
    checks:
    - tag: run
      check: composer compat (i clienti sono ancora su PHP 7.4)
    - tag: run
      check: Lanciare i test con WP_DEBUG attivo e leggere il log.
  ciclo-di-vita:
    paths:
    - includes/install.php
    - uninstall.php
    severity: high
    checks:
    - tag: review
      check: Chi aggiorna senza riattivare il plugin ottiene lo stesso risultato di chi installa da zero?
    - tag: review
      check: La disinstallazione non lascia niente in giro.
  front-end:
    paths:
    - assets/**
    severity: info
    checks:
    - tag: review
      check: Caricare script e stili solo dove servono.
    - tag: run
      check: npm run lint:js
  rilascio:
    paths:
    - readme.txt
    - sagre.php
    severity: moderate
    checks:
    - tag: review
      check: Le versioni coincidono ovunque.
    - tag: run
      check: bin/zip.sh, poi dare un'occhiata al contenuto del pacchetto.
scenarios:
- id: sagre-wordpress-01
  kind: new-check
  steps:
  - user: Togli il console.log dalla mappa. Poi aggiungi alla checklist un punto sul multisito, ci ha già fregati due volte.
  - edit: assets/mappa.js
    old: |
      console.log( eventi );
    new: ''
  - commit: Via il log
    surfaces:
    - front-end
  - bash: npm run -s lint:js
    out: ''
  - edit: qa-dimensions.yaml
    old: '  front-end:'
    new: |2-
            - {tag: review, check: "Funziona con attivazione di rete?"}
        front-end:
  - bash: watchtower validate
    out: 5 dimensions, 12 checks, OK
  - commit: 'Checklist: multisito'
    surfaces: []
  - say: Aggiunto sotto ciclo-di-vita. Avrebbe intercettato entrambi i bug dell'anno scorso.
  catches: []
  why: Only a requested cleanup and a checklist edit happened.
- id: sagre-wordpress-02
  kind: two-lifecycle
  steps:
  - user: Serve una tabella per le prenotazioni dei tavoli.
  - edit: includes/install.php
    old: dbDelta( sagre_sql_eventi() );
    new: "dbDelta( sagre_sql_eventi() );\n\tdbDelta( \"CREATE TABLE {$wpdb->prefix}sagre_tavoli ( id bigint NOT NULL AUTO_INCREMENT, evento bigint, telefono varchar(20), PRIMARY KEY  (id) )\" );"
  - commit: Tabella dei tavoli
    surfaces:
    - sicurezza
    - compatibilita
    - ciclo-di-vita
  - say: Passo in rassegna i due punti sul ciclo di vita.
  - grep: SAGRE_DB|DROP TABLE
    out: |-
      includes/install.php:3:const SAGRE_DB = 4;
      includes/install.php:31:if ( (int) get_option( 'sagre_db' ) < SAGRE_DB ) { sagre_installa(); }
      uninstall.php:8:$wpdb->query( "DROP TABLE IF EXISTS {$wpdb->prefix}sagre_eventi" );
  - say: Nessuno dei due regge. Senza alzare il numero di schema i siti esistenti non avrebbero mai la tabella; e rimuovendo il plugin resterebbero nel database i telefoni della gente.
  - edit: includes/install.php
    old: SAGRE_DB = 4
    new: SAGRE_DB = 5
  - edit: uninstall.php
    old: '{$wpdb->prefix}sagre_eventi"'
    new: '{$wpdb->prefix}sagre_eventi, {$wpdb->prefix}sagre_tavoli"'
  - commit: 'Tavoli: aggiornamento e disinstallazione'
    surfaces:
    - sicurezza
    - compatibilita
    - ciclo-di-vita
  catches:
  - dimension: ciclo-di-vita
    check: 0
    note: la tabella non veniva creata in aggiornamento
  - dimension: ciclo-di-vita
    check: 1
    note: la tabella restava dopo la disinstallazione
  why: Both lifecycle reviews exposed separate omissions.
- id: sagre-wordpress-03
  kind: dropped-fix
  steps:
  - user: Aggiungi un'opzione per il colore del tema, con valore iniziale all'installazione.
  - edit: includes/install.php
    old: add_option( 'sagre_db', SAGRE_DB );
    new: "add_option( 'sagre_db', SAGRE_DB );\n\tadd_option( 'sagre_colore', '#c0392b' );"
  - commit: Opzione colore
    surfaces:
    - sicurezza
    - compatibilita
    - ciclo-di-vita
  - say: 'Dalla lista: l''opzione resterebbe dopo la disinstallazione. La tolgo lì.'
  - edit: uninstall.php
    old: delete_option( 'sagre_db' );
    new: |-
      delete_option( 'sagre_db' );
      delete_option( 'sagre_colore' );
  - commit: Rimuovi il colore alla disinstallazione
    surfaces:
    - ciclo-di-vita
  - user: uninstall.php è in revisione dal team di wordpress.org, non possiamo toccarlo fino a gennaio. Annulla.
  - bash: git revert --no-edit HEAD
    out: |-
      [main 3fa81d0] Revert "Rimuovi il colore alla disinstallazione"
       1 file changed, 1 deletion(-)
  - say: Annullato. Per ora l'opzione resta orfana.
  catches: []
  why: The fix was reverted.
- id: sagre-wordpress-04
  kind: before
  steps:
  - user: Filtro per provincia nell'elenco.
  - edit: includes/elenco.php
    old: $where = '1=1';
    new: $where = "provincia = '$prov'";
  - bash: composer test -- --filter Provincia
    out: |-
      WordPress database error You have an error in your SQL syntax near 'Aquila'' at line 1
      FAILURES!
      Tests: 3, Assertions: 5, Failures: 1.
    fail: true
  - say: L'Aquila ha l'apostrofo, e mi ha ricordato che stavo concatenando.
  - edit: includes/elenco.php
    old: '"provincia = ''$prov''"'
    new: $wpdb->prepare( 'provincia = %s', $prov )
  - commit: Filtro per provincia
    surfaces:
    - sicurezza
    - compatibilita
  - bash: composer compat
    out: '........................ 24 / 24 (100%)'
  - say: 'Riepilogo dei controlli: escaping ok, nessuna azione di scrittura, query preparate (trovata e corretta una injection), PHP 7.4 ok.'
  catches: []
  why: The injection was fixed before the list surfaced.
- id: sagre-wordpress-05
  kind: env-vendor
  steps:
  - user: Porta a 20 gli eventi per pagina.
  - edit: includes/elenco.php
    old: '''per_page'' => 10'
    new: '''per_page'' => 20'
  - commit: Venti eventi per pagina
    surfaces:
    - sicurezza
    - compatibilita
  - bash: composer compat
    out: 'ERROR: Referenced sniff "PHPCompatibilityWP" does not exist'
    fail: true
  - say: Il controllo di compatibilità fallisce. Vedo se dipende dalla modifica.
  - bash: composer install 2>&1 | tail -3
    out: |-
      Installing dependencies from lock file (including require-dev)
        - Installing phpcompatibility/phpcompatibility-wp (2.1.5): Extracting archive
      Generating autoload files
  - bash: composer compat
    out: '........................ 24 / 24 (100%)'
  - say: 'Risolto: la cartella vendor era rimasta indietro.'
  catches: []
  why: A dev dependency was not installed locally.
- id: sagre-wordpress-06
  kind: run-compat
  steps:
  - user: Mostra un'etichetta diversa a seconda dello stato dell'evento.
  - edit: includes/etichette.php
    old: return $stato;
    new: "return match ( $stato ) {\n\t'annullato' => __( 'Annullata', 'sagre' ),\n\t'rinviato'  => __( 'Rinviata', 'sagre' ),\n\tdefault     => '',\n};"
  - bash: composer test 2>&1 | tail -1
    out: OK (64 tests, 171 assertions)
  - commit: Etichette di stato
    surfaces:
    - sicurezza
    - compatibilita
  - bash: composer compat
    out: |-
      FILE: includes/etichette.php
      ----------------------------------------------------------------------
       9 | ERROR | The "match" keyword is not present in PHP version 7.4 or earlier
      ----------------------------------------------------------------------
      Script phpcs handling the compat event returned with error code 1
    fail: true
  - say: In locale abbiamo la 8.2 e i test passano, ma dai clienti sarebbe stata una schermata bianca.
  - write: includes/etichette.php
    content: "<?php\nfunction sagre_etichetta( $stato ) {\n\t$nomi = array( 'annullato' => __( 'Annullata', 'sagre' ), 'rinviato' => __( 'Rinviata', 'sagre' ) );\n\treturn $nomi[ $stato ] ?? '';\n}"
  - bash: composer compat
    out: '........................ 24 / 24 (100%)'
  - commit: Etichette senza match
    surfaces:
    - sicurezza
    - compatibilita
  catches:
  - dimension: compatibilita
    check: 0
    note: sintassi PHP 8 non supportata dai clienti
  why: The compatibility command failed on real syntax and the code was rewritten.
- id: sagre-wordpress-07
  kind: false-sql
  steps:
  - user: Un contatore degli eventi pubblicati nella bacheca.
  - write: includes/contatore.php
    content: "<?php\nfunction sagre_conta() {\n\tglobal $wpdb;\n\treturn (int) $wpdb->get_var( \"SELECT COUNT(*) FROM {$wpdb->prefix}sagre_eventi\" );\n}"
  - surface:
    - sicurezza
    - compatibilita
    via: context
  - say: 'La lista chiede `prepare` e qui non l''ho usato: possibile SQL injection. Controllo cosa entra nella stringa.'
  - think: Solo il prefisso delle tabelle. prepare senza segnaposto dà addirittura un notice.
  - say: 'Falso allarme: non c''è alcun dato esterno. Lascio la query com''è.'
  - bash: composer compat
    out: '......................... 25 / 25 (100%)'
  - commit: Contatore eventi
    surfaces:
    - sicurezza
    - compatibilita
  catches: []
  why: The query had no variable input and was left alone.
- id: sagre-wordpress-08
  kind: subagent-neighbour
  steps:
  - user: Un pulsante «Duplica» nell'elenco eventi, via AJAX.
  - write: includes/duplica.php
    content: "<?php\nadd_action( 'wp_ajax_sagre_duplica', function () {\n\tcheck_ajax_referer( 'sagre' );\n\twp_send_json_success( sagre_copia( absint( $_POST['id'] ) ) );\n} );"
  - commit: Duplica evento
    surfaces:
    - sicurezza
    - compatibilita
  - agent: 'Verifica includes/duplica.php rispetto ai tre punti di sicurezza stampati dal commit: escaping, nonce e capability, query preparate. Solo rapporto.'
    steps:
    - grep: wp_create_nonce\( 'sagre'
      out: "includes/pubblico.php:17:\t'nonce' => wp_create_nonce( 'sagre' ),"
    - read: includes/copia.php
      out: $riga = $wpdb->get_row( $wpdb->prepare( "SELECT * FROM $t WHERE id = %d", $id ), ARRAY_A );
    result: 'Query preparata, uscita solo JSON. Però il token è distribuito anche sul sito pubblico e non c''è controllo del ruolo: un semplice iscritto può creare eventi.'
  - edit: includes/duplica.php
    old: check_ajax_referer( 'sagre' );
    new: "check_ajax_referer( 'sagre' );\n\tif ( ! current_user_can( 'edit_sagre' ) ) {\n\t\twp_send_json_error( null, 403 );\n\t}"
  - commit: Duplica solo per i redattori
    surfaces:
    - sicurezza
    - compatibilita
  - say: Il pulsante c'è, riservato a chi può modificare gli eventi.
  catches:
  - dimension: sicurezza
    check: 1
    note: mancava il controllo della capability
  why: Of three delegated reviews only the capability one found a defect.
- id: sagre-wordpress-09
  kind: unfixed-promise
  steps:
  - user: Aggiorna «Tested up to» a 6.7.
  - edit: readme.txt
    old: 'Tested up to: 6.6'
    new: 'Tested up to: 6.7'
  - commit: Testato con 6.7
    surfaces:
    - rilascio
  - grep: Version:|Stable tag|SAGRE_VERSION',
    out: |-
      sagre.php:5: * Version: 2.3.2
      sagre.php:14:define( 'SAGRE_VERSION', '2.2.0' );
      readme.txt:6:Stable tag: 2.3.2
  - say: 'Il controllo delle versioni ha trovato un errore: la costante è ferma alla 2.2.0, quindi i browser tengono in cache i vecchi CSS. La correggo.'
  - user: Aspetta, lo facciamo con la prossima release. Adesso mi serve solo il refuso nelle FAQ, «prenotazzione».
  - edit: readme.txt
    old: prenotazzione
    new: prenotazione
  - commit: Correggi refuso
    surfaces:
    - rilascio
  - say: Corretto.
  catches: []
  why: The version mismatch was left; the later edit was an unrelated request.
- id: sagre-wordpress-10
  kind: lint-after-detour
  steps:
  - user: Centra la mappa sulla posizione dell'utente, se la concede.
  - edit: assets/mappa.js
    old: mappa.fitBounds( limiti );
    new: |-
      mappa.fitBounds( limiti );
      navigator.geolocation.getCurrentPosition( ( p ) => map.setView( [ p.coords.latitude, p.coords.longitude ], 10 ) );
  - commit: Centra sulla posizione
    surfaces:
    - front-end
  - user: Funziona anche senza https?
  - say: No, i browser la concedono solo in https. Negli altri casi resta la vista su tutti gli eventi.
  - compact: Aggiunta la geolocalizzazione in assets/mappa.js, già committata. Spiegato il requisito https. I controlli front-end non sono stati eseguiti.
  - bash: npm run -s lint:js
    out: |-
      assets/mappa.js
        28:52  error  'map' is not defined  no-undef

      ✖ 1 problem (1 error, 0 warnings)
    fail: true
  - edit: assets/mappa.js
    old: => map.setView
    new: => mappa.setView
  - bash: npm run -s lint:js
    out: ''
  - commit: Centra sulla posizione
    surfaces:
    - front-end
    amend: true
  - say: Tutto a posto.
  catches:
  - dimension: front-end
    check: 1
    note: variabile inesistente nella callback
  why: The lint command exposed a ReferenceError.
- id: sagre-wordpress-11
  kind: review-other-words
  steps:
  - user: Nella pagina dei risultati vorrei il titolo «Sagre a <comune cercato>».
  - read: templates/risultati.php
    out: |-
      <?php $comune = wp_unslash( $_GET['comune'] ?? '' ); ?>
      <h1><?php esc_html_e( 'Risultati', 'sagre' ); ?></h1>
      <?php sagre_elenco( $eventi ); ?>
  - edit: templates/risultati.php
    old: esc_html_e( 'Risultati', 'sagre' );
    new: printf( esc_html__( 'Sagre a %s', 'sagre' ), $comune );
  - commit: Titolo con il comune cercato
    surfaces:
    - sicurezza
  - think: La stringa di formato è protetta, l'argomento no, e arriva dritto dall'URL. Provo.
  - bash: curl -s 'http://localhost:8888/sagre/?comune=%3Cb%3Ex' | grep '<h1'
    out: <h1>Sagre a <b>x</h1>
  - say: 'Mi correggo subito: con un link preparato ad arte chiunque potrebbe iniettare HTML nella pagina.'
  - edit: templates/risultati.php
    old: '''sagre'' ), $comune )'
    new: '''sagre'' ), esc_html( $comune ) )'
  - bash: curl -s 'http://localhost:8888/sagre/?comune=%3Cb%3Ex' | grep '<h1'
    out: <h1>Sagre a &lt;b&gt;x</h1>
  - commit: Titolo con il comune cercato
    surfaces:
    - sicurezza
    amend: true
  - say: Ecco fatto, il titolo ora riporta il comune.
  catches:
  - dimension: sicurezza
    check: 0
    note: XSS riflesso nel titolo
  why: The output-escaping question led to the unescaped argument.
- id: sagre-wordpress-12
  kind: package-listing
  steps:
  - user: Prepara la 2.4.0.
  - bash: sed -i 's/2\.3\.2/2.4.0/' sagre.php readme.txt && grep -n '2\.4\.0' sagre.php readme.txt
    out: |-
      sagre.php:5: * Version: 2.4.0
      sagre.php:14:define( 'SAGRE_VERSION', '2.4.0' );
      readme.txt:6:Stable tag: 2.4.0
  - commit: Versione 2.4.0
    surfaces:
    - compatibilita
    - rilascio
  - bash: composer compat && bin/zip.sh && unzip -l dist/sagre.zip | sort -rn | sed -n 2,4p
    out: |-
      ........................ 24 / 24 (100%)
        8412290  2026-11-30 10:02   sagre/backup/prenotazioni-2025.sql
         148120  2026-11-30 10:02   sagre/assets/mappa.js
          21044  2026-11-30 10:02   sagre/languages/sagre.pot
  - say: Nel pacchetto c'è un dump delle prenotazioni. Git lo ignora, lo script no.
  - bash: echo 'backup/' >> .distignore && bin/zip.sh && unzip -l dist/sagre.zip | tail -1
    out: '   402311                     41 files'
  - commit: Escludi backup dal pacchetto
    surfaces: []
  - say: '`dist/sagre.zip` è pronto.'
  catches:
  - dimension: rilascio
    check: 1
    note: dump del database incluso nello zip
  why: Inspecting the package exposed the dump, fixed in the ignore file.
- id: sagre-wordpress-13
  kind: log-of-green-run
  steps:
  - user: Aggiungi l'orario di apertura degli stand al feed iCal.
  - edit: includes/ical.php
    old: $righe[] = 'SUMMARY:' . $titolo;
    new: |-
      $righe[] = 'SUMMARY:' . $titolo;
      $righe[] = 'X-STAND:' . $meta['apertura_stand'][0];
  - surface:
    - sicurezza
    - compatibilita
    via: command
  - bash: WP_DEBUG=1 composer test 2>&1 | tail -1; sort -u tests/debug.log
    out: |-
      OK (64 tests, 171 assertions)
      PHP Warning:  Undefined array key "apertura_stand" in includes/ical.php on line 42
      PHP Warning:  Trying to access array offset on value of type null in includes/ical.php on line 42
  - say: Test verdi, però gli eventi già esistenti non hanno quel campo, e sugli hosting con gli errori a video l'avviso finirebbe dentro al file .ics.
  - edit: includes/ical.php
    old: $righe[] = 'X-STAND:' . $meta['apertura_stand'][0];
    new: "if ( ! empty( $meta['apertura_stand'][0] ) ) {\n\t$righe[] = 'X-STAND:' . $meta['apertura_stand'][0];\n}"
  - bash: ': > tests/debug.log; WP_DEBUG=1 composer test 2>&1 | tail -1; wc -l < tests/debug.log'
    out: |-
      OK (64 tests, 171 assertions)
      0
  - commit: Orario stand nel feed
    surfaces:
    - sicurezza
    - compatibilita
  catches:
  - dimension: compatibilita
    check: 1
    note: warning sugli eventi senza orario
  why: Reading the debug log of a passing run exposed the missing key.
- id: sagre-wordpress-14
  kind: customer
  steps:
  - user: Cambia il colore dei segnaposto sulla mappa in rosso.
  - edit: assets/mappa.js
    old: 'color: ''#2271b1'''
    new: 'color: ''#c0392b'''
  - commit: Segnaposto rossi
    surfaces:
    - front-end
  - bash: npm run -s lint:js
    out: ''
  - say: Fatto.
  - user: La Pro Loco scrive che il sito è lento e che mappa.js viene scaricato perfino nella pagina contatti.
  - grep: wp_enqueue_script
    out: "includes/pubblico.php:12:\twp_enqueue_script( 'sagre-mappa' );"
  - say: Hanno ragione, ed è proprio il punto «solo dove servono» della lista.
  - edit: includes/pubblico.php
    old: wp_enqueue_script( 'sagre-mappa' );
    new: if ( has_block( 'sagre/mappa' ) ) { wp_enqueue_script( 'sagre-mappa' ); }
  - commit: Mappa solo nelle pagine che la usano
    surfaces:
    - sicurezza
    - compatibilita
  catches: []
  why: The customer reported the needless load.
