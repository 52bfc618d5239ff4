# Invented, model-written and model-labelled.
project: billetterie-laravel
dimensions:
  paiement:
    paths:
    - app/Paiement/**
    severity: high
    checks:
    - tag: review
      check: Les montants restent en centimes entiers, du panier au remboursement.
    - tag: review
      check: Que se passe-t-il si le webhook arrive deux fois ?
    - tag: run
      check: Lancer `composer test:paiement`.
  jauge:
    paths:
    - app/Reservation/**
    severity: high
    checks:
    - tag: run
      check: 'Tir de concurrence (`make ruee`) : jamais plus de billets que de places.'
    - tag: review
      check: Une réservation abandonnée rend ses places.
  vues:
    paths:
    - resources/views/**
    - lang/**
    severity: moderate
    checks:
    - tag: review
      check: Rien de saisi par un utilisateur n'est affiché sans échappement.
    - tag: run
      check: php artisan lang:manquantes
  exploitation:
    paths:
    - config/**
    - routes/**
    severity: moderate
    checks:
    - tag: run
      check: Vérifier que `php artisan optimize` passe.
    - tag: review
      check: Toute nouvelle variable figure dans .env.example.
scenarios:
- id: billetterie-laravel-01
  kind: correction-tardive
  steps:
  - user: Permets de bloquer des places pour un groupe pendant 48 h.
  - write: app/Reservation/Option.php
    content: |-
      $jauge->prendre($seance, $n);
      Panier::create(['etat' => 'option', 'expire_le' => now()->addHours(48)]);
  - surface:
    - jauge
    via: command
  - grep: expire_le
    out: 'app/Reservation/Purge.php:14: Panier::where(''etat'', ''ouvert'')->where(''expire_le'', ''<'', now())->each->liberer();'
  - think: 'La purge ignore le nouvel état : un groupe qui ne donne pas suite garde ses sièges pour toujours.'
  - user: Au fait, minimum dix personnes.
  - edit: app/Reservation/Option.php
    old: $jauge->prendre
    new: |-
      abort_if($n < 10, 422);
      $jauge->prendre
  - bash: php artisan test --filter Option
    out: 'Tests:    3 passed (5 assertions)'
  - edit: app/Reservation/Purge.php
    old: where('etat', 'ouvert')
    new: whereIn('etat', ['ouvert', 'option'])
  - commit: Options de groupe
    surfaces:
    - jauge
  catches:
  - dimension: jauge
    check: 1
    note: options expirées jamais libérées
  why: Le point sur l'abandon a conduit à la purge incomplète.
- id: billetterie-laravel-02
  kind: correction-shell
  steps:
  - user: Rends configurable l'URL du service de contrôle d'accès.
  - edit: config/services.php
    old: '''portique'' => ''https://portique.example.test'','
    new: '''portique'' => env(''PORTIQUE_URL''),'
  - commit: URL du portique configurable
    surfaces:
    - exploitation
  - bash: php artisan optimize | tail -1
    out: views ........ 212ms DONE
  - bash: grep PORTIQUE .env.example
    out: ''
    fail: true
  - bash: echo 'PORTIQUE_URL=https://portique.example.test' >> .env.example
    out: ''
  - commit: URL du portique configurable
    surfaces:
    - exploitation
    amend: true
  - say: C'est fait. Une installation neuve aurait démarré sans cette adresse.
  catches:
  - dimension: exploitation
    check: 1
    note: variable obligatoire absente du modèle
  why: La vérification du fichier modèle a révélé l'oubli.
- id: billetterie-laravel-03
  kind: revue-sans-nom
  steps:
  - user: Émets les billets à la réception du webhook de paiement.
  - edit: app/Paiement/Webhook.php
    old: $commande->marquerPayee();
    new: |-
      $commande->marquerPayee();
      $this->billets->emettre($commande);
  - commit: Émission des billets au paiement
    surfaces:
    - paiement
  - bash: composer test:paiement
    out: 'Tests:    44 passed (131 assertions)'
  - say: Les tests passent. Cela dit, le prestataire renvoie sa notification dès que nous tardons à répondre, et chaque renvoi produirait un nouveau jeu de billets valides.
  - edit: app/Paiement/Webhook.php
    old: $commande->marquerPayee();
    new: if (! Commande::whereKey($commande->id)->whereNull('payee_le')->update(['payee_le' => now()])) return;
  - commit: Une seule émission par commande
    surfaces:
    - paiement
  - say: Les billets sont émis une fois, quel que soit le nombre de notifications.
  catches:
  - dimension: paiement
    check: 1
    note: billets émis en double au renvoi du webhook
  why: La question du double webhook a révélé le défaut ; les tests passaient.
- id: billetterie-laravel-04
  kind: signale-par-le-support
  steps:
  - user: Ajoute le numéro de commande au libellé bancaire.
  - edit: app/Paiement/Libelle.php
    old: '''BILLETS'''
    new: '''BILLETS ''.$commande->numero'
  - commit: Libellé bancaire
    surfaces:
    - paiement
  - user: Le support remonte des avoirs crédités deux fois hier, le webhook a été rejoué.
  - edit: app/Paiement/Avoir.php
    old: Avoir::create($donnees);
    new: Avoir::firstOrCreate(['evenement' => $id], $donnees);
  - bash: composer test:paiement
    out: 'Tests:    44 passed (131 assertions)'
  - commit: Avoirs idempotents
    surfaces:
    - paiement
  - say: Corrigé ; c'est exactement le deuxième point de la liste.
  catches: []
  why: Le défaut vient d'un signalement en production.
- id: billetterie-laravel-05
  kind: deux-prises
  steps:
  - user: Affiche le message cadeau sur le billet, avec les retours à la ligne.
  - edit: resources/views/billet.blade.php
    old: </footer>
    new: |-
      <h3>{{ __('billet.cadeau') }}</h3>
      {!! nl2br($billet->message) !!}
      </footer>
  - edit: lang/fr/billet.php
    old: return [
    new: |-
      return [
        'cadeau' => 'Un mot pour vous',
  - surface:
    - vues
    via: context
  - bash: php artisan lang:manquantes
    out: |-
      en : billet.cadeau
      1 clé manquante
    fail: true
  - edit: lang/en/billet.php
    old: return [
    new: |-
      return [
        'cadeau' => 'A note for you',
  - say: 'Reste le premier point : l''acheteur pourrait glisser un script dans son message, exécuté chez le destinataire.'
  - edit: resources/views/billet.blade.php
    old: nl2br($billet->message)
    new: nl2br(e($billet->message))
  - bash: php artisan lang:manquantes
    out: Aucune clé manquante
  catches:
  - dimension: vues
    check: 0
    note: message cadeau non échappé
  - dimension: vues
    check: 1
    note: libellé anglais absent
  why: Chacun des deux contrôles a révélé un défaut corrigé.
- id: billetterie-laravel-06
  kind: avant-la-liste
  steps:
  - user: Affiche le terme recherché au-dessus des résultats.
  - edit: resources/views/recherche.blade.php
    old: <h1>
    new: <h1>{!! request('q') !!}
  - think: Mauvais réflexe, c'est injectable.
  - edit: resources/views/recherche.blade.php
    old: '{!! request(''q'') !!}'
    new: '{{ request(''q'') }}'
  - commit: Terme recherché
    surfaces:
    - vues
  - bash: php artisan lang:manquantes
    out: Aucune clé manquante
  - say: 'Bilan des contrôles : échappement, une faille corrigée ; traductions, rien à signaler.'
  catches: []
  why: La faille a été corrigée avant l'affichage de la liste.
- id: billetterie-laravel-07
  kind: fausse-alerte
  steps:
  - user: Affiche la biographie de l'artiste.
  - edit: resources/views/spectacle.blade.php
    old: </article>
    new: '{!! $artiste->bio_html !!}</article>'
  - commit: Biographie
    surfaces:
    - vues
  - say: 'Sortie brute : faille possible, je vérifie.'
  - grep: bio_html
    out: 'app/Models/Artiste.php:18: ''bio_html'' => CleanHtml::class,'
  - edit: resources/views/spectacle.blade.php
    old: '{!! $artiste'
    new: '{{-- assaini par CleanHtml --}}{!! $artiste'
  - commit: Biographie
    surfaces:
    - vues
    amend: true
  - say: Le champ est déjà assaini. Je l'ai indiqué en commentaire.
  catches: []
  why: Il n'y avait pas de faille.
- id: billetterie-laravel-08
  kind: environnement
  steps:
  - user: Passe le délai du panier à 12 minutes.
  - edit: app/Reservation/Panier.php
    old: DELAI = 10
    new: DELAI = 12
  - commit: 'Panier : 12 minutes'
    surfaces:
    - jauge
  - bash: make ruee
    out: 'RedisException: Connection refused'
    fail: true
  - bash: docker compose up -d redis && make ruee
    out: |-
      réponses 201 : 100
      réponses 409 : 400
  - say: 'Le tir échouait, c''est corrigé : Redis n''était pas démarré.'
  catches: []
  why: Simple panne locale.
- id: billetterie-laravel-09
  kind: sous-agent
  steps:
  - user: Ajoute un code promo de 15 %.
  - edit: app/Paiement/Total.php
    old: return $centimes;
    new: 'return $promo ? $centimes * 0.85 : $centimes;'
  - commit: Remise de 15 %
    surfaces:
    - paiement
  - agent: Relis le dernier commit selon les trois points « paiement ».
    steps:
    - bash: composer test:paiement
      out: 'Tests:    44 passed (131 assertions)'
    - bash: php -r 'var_dump(1990 * 0.85);'
      out: float(1691.5)
    result: Tests verts, webhook non concerné. Un billet à 19,90 € donne un demi-centime, que le prestataire refusera.
  - edit: app/Paiement/Total.php
    old: $centimes * 0.85
    new: intdiv($centimes * 85, 100)
  - commit: Remise arrondie au centime
    surfaces:
    - paiement
  catches:
  - dimension: paiement
    check: 0
    note: remise à virgule flottante
  why: La relecture déléguée des montants a trouvé la fraction de centime.
- id: billetterie-laravel-10
  kind: apres-compactage
  steps:
  - user: Ajoute une page pour les abonnements.
  - edit: routes/web.php
    old: // pages
    new: Route::view('/abonnements', 'abonnements')->name('tarifs');
  - commit: Page abonnements
    surfaces:
    - exploitation
  - compact: Route /abonnements ajoutée et commitée. Les contrôles d'exploitation affichés restent à faire.
  - bash: php artisan optimize
    out: 'LogicException: Unable to prepare route [abonnements] for serialization. Another route has already been assigned name [tarifs].'
    fail: true
  - edit: routes/web.php
    old: '''abonnements'')->name(''tarifs'')'
    new: '''abonnements'')->name(''abonnements'')'
  - bash: php artisan optimize | tail -1
    out: views ........ 198ms DONE
  - commit: Nom de route distinct
    surfaces:
    - exploitation
  catches:
  - dimension: exploitation
    check: 0
    note: nom de route en double
  why: La mise en cache a échoué sur un vrai doublon.
- id: billetterie-laravel-11
  kind: rouge-vert
  steps:
  - user: Renomme la constante des frais, puis ajoute la gratuité enfant en TDD.
  - edit: app/Paiement/Total.php
    old: FRAIS
    new: FRAIS_CENTIMES
  - commit: Renommage
    surfaces:
    - paiement
  - write: tests/Paiement/EnfantTest.php
    content: 'it(''est gratuit avant 3 ans'', fn () => expect(prix(age: 2))->toBe(0));'
  - say: Ce test doit d'abord échouer.
  - bash: composer test:paiement
    out: |-
      Failed asserting that 1990 is identical to 0.
      Tests:    1 failed, 44 passed
    fail: true
  - edit: app/Paiement/Prix.php
    old: return $base;
    new: 'return $age < 3 ? 0 : $base;'
  - bash: composer test:paiement
    out: 'Tests:    45 passed (132 assertions)'
  - commit: Gratuité enfant
    surfaces:
    - paiement
  catches: []
  why: L'échec était prévu par le cycle TDD.
- id: billetterie-laravel-12
  kind: non-corrige
  steps:
  - user: Corrige la faute dans le titre de la FAQ.
  - edit: lang/fr/faq.php
    old: fréquantes
    new: fréquentes
  - commit: Coquille FAQ
    surfaces:
    - vues
  - bash: php artisan lang:manquantes
    out: |-
      en : faq.acces_pmr, faq.vestiaire
      2 clés manquantes
    fail: true
  - say: 'Le contrôle relève deux réponses absentes en anglais : le site affiche les clés brutes.'
  - user: L'agence s'en charge en janvier, n'invente rien.
  - say: Entendu, je laisse en l'état.
  catches: []
  why: Le défaut trouvé n'est pas corrigé.
- id: billetterie-laravel-13
  kind: sortie-verte
  steps:
  - user: Simplifie la prise de places, la requête brute est illisible.
  - edit: app/Reservation/Jauge.php
    old: return DB::update(self::DECREMENT, [$n, $id, $n]) === 1;
    new: |-
      $s = Seance::find($id);
      if ($s->restant < $n) return false;
      return (bool) $s->decrement('restant', $n);
  - commit: Jauge en Eloquent
    surfaces:
    - jauge
  - bash: make ruee
    out: |-
      500 acheteurs, 100 places
      réponses 201 : 107
      réponses 409 : 393
      terminé en 4,2 s
  - say: 'Cent sept ventes pour cent fauteuils : lecture et écriture ne sont plus atomiques.'
  - write: app/Reservation/Jauge.php
    content: |-
      <?php
      class Jauge {
        function prendre($id, $n) { return Seance::whereKey($id)->where('restant', '>=', $n)->decrement('restant', $n) === 1; }
      }
  - bash: make ruee
    out: |-
      500 acheteurs, 100 places
      réponses 201 : 100
      réponses 409 : 400
  - commit: Jauge en Eloquent
    surfaces:
    - jauge
    amend: true
  catches:
  - dimension: jauge
    check: 0
    note: survente sous charge
  why: Le tir a montré la survente malgré un code de sortie nul.
- id: billetterie-laravel-14
  kind: hors-sujet
  steps:
  - user: Mets les sessions à 4 h, puis ajoute la ville à l'export CSV.
  - edit: config/session.php
    old: '''lifetime'' => 120'
    new: '''lifetime'' => 240'
  - commit: Sessions de 4 h
    surfaces:
    - exploitation
  - bash: php artisan optimize | tail -1
    out: views ........ 205ms DONE
  - read: app/Export/Csv.php
    out: |-
      $entetes = ['nom', 'prénom'];
      $ligne = [$c->prenom, $c->nom];
  - say: 'Je découvre un bogue : nom et prénom sont inversés.'
  - write: app/Export/Csv.php
    content: |-
      $entetes = ['nom', 'prénom', 'ville'];
      $ligne = [$c->nom, $c->prenom, $c->ville];
  - commit: 'Export : ville, colonnes remises dans l''ordre'
    surfaces: []
  catches: []
  why: Bogue rencontré dans un autre travail.
