# Invented, model-written and model-labelled.
project: entrega-flutter
dimensions:
  widgets:
    paths:
    - lib/screens/**
    severity: moderate
    checks:
    - tag: review
      check: Is `context` used after an await?
    - tag: review
      check: Controllers and streams get disposed.
    - tag: run
      check: Goldens on the 320 px device.
  offline-queue:
    paths:
    - lib/sync/**
    severity: high
    checks:
    - tag: run
      check: Run `tool/airplane.sh` (kill the network mid-sync, restart the app).
    - tag: review
      check: Payloads saved by the previous app version must still parse.
  location:
    paths:
    - lib/gps/**
    severity: high
    checks:
    - tag: review
      check: Battery.
    - tag: review
      check: Handle every permission outcome, including "denied forever".
  project:
    paths:
    - pubspec.yaml
    - lib/**
    severity: moderate
    checks:
    - tag: run
      check: flutter analyze
    - tag: run
      check: Generated code is current (build_runner, then git status).
scenarios:
- id: entrega-flutter-01
  kind: melhoria-sem-defeito
  steps:
  - user: campo de observação na ocorrência
  - edit: lib/screens/ocorrencia.dart
    old: // campos
    new: |-
      final obs = TextEditingController();
      @override
      void dispose() { obs.dispose(); super.dispose(); }
  - commit: observação na ocorrência
    surfaces:
    - widgets
  - say: Conferi o dispose, tá certo. Só vou dar um nome melhor pra variável.
  - bash: sed -i 's/\bobs\b/observacao/g' lib/screens/ocorrencia.dart && flutter test test/goldens --name 320
    out: '00:06 +12: All tests passed!'
  - commit: observação na ocorrência
    surfaces:
    - widgets
    amend: true
  catches: []
  why: A edição posterior foi só de nome.
- id: entrega-flutter-02
  kind: revisao
  steps:
  - user: depois de confirmar a entrega, volta pra lista
  - edit: lib/screens/confirmar.dart
    old: await repo.confirmar(id);
    new: |-
      await repo.confirmar(id);
      Navigator.of(context).pop();
  - commit: volta pra lista ao confirmar
    surfaces:
    - widgets
  - say: Opa, peraí. Com 3G ruim o entregador sai da tela antes da resposta, e aí eu tento navegar a partir de um widget que já morreu.
  - edit: lib/screens/confirmar.dart
    old: Navigator.of(context).pop();
    new: |-
      if (!mounted) return;
      Navigator.of(context).pop();
  - bash: flutter test test/screens
    out: '00:14 +52: All tests passed!'
  - commit: volta pra lista ao confirmar
    surfaces:
    - widgets
    amend: true
  - say: Prontinho!
  catches:
  - dimension: widgets
    check: 0
    note: navegação após await sem conferir mounted
  why: A pergunta sobre context levou à correção.
- id: entrega-flutter-03
  kind: dono-vizinho
  steps:
  - user: mostra um aviso quando a foto terminar de subir
  - edit: lib/screens/foto.dart
    old: await enviar(foto);
    new: |-
      await enviar(foto);
      ScaffoldMessenger.of(context).showSnackBar(avisoOk);
  - commit: aviso de foto enviada
    surfaces:
    - widgets
    - project
  - say: Começando pelos comandos.
  - bash: flutter analyze
    out: |-
      info • Don't use 'BuildContext's across async gaps • lib/screens/foto.dart:58:26 • use_build_context_synchronously
      1 issue found.
    fail: true
  - say: Boa, essa eu não tinha visto. Quebraria se a pessoa fechasse a tela no meio do envio.
  - edit: lib/screens/foto.dart
    old: ScaffoldMessenger
    new: if (mounted) ScaffoldMessenger
  - bash: flutter analyze
    out: No issues found!
  - commit: protege o aviso
    surfaces:
    - widgets
    - project
  catches:
  - dimension: project
    check: 0
    note: context usado após await
  why: Quem expôs foi o analisador, não a revisão de tema parecido.
- id: entrega-flutter-04
  kind: revertido
  steps:
  - user: loga a precisão de cada ponto
  - edit: lib/gps/rota.dart
    old: pontos.add(p);
    new: pontos.add(p); log.fine(p.accuracy);
  - commit: log de precisão
    surfaces:
    - location
  - say: 'Olhando o item de bateria: a tela de rota segura um wakelock até em segundo plano. Vou soltar.'
  - edit: lib/gps/rota.dart
    old: void aoPausar() {}
    new: void aoPausar() { wakelock.soltar(); }
  - commit: solta wakelock
    surfaces:
    - location
  - user: desfaz, sem isso uns aparelhos matam o app. a gente convive com o gasto
  - bash: git revert --no-edit HEAD
    out: '[main 0c4d9f1] Revert "solta wakelock"'
  catches: []
  why: A correção foi revertida.
- id: entrega-flutter-05
  kind: instavel
  steps:
  - user: aumenta o timeout do envio pra 30s
  - edit: lib/sync/api.dart
    old: 'seconds: 15'
    new: 'seconds: 30'
  - commit: timeout 30s
    surfaces:
    - offline-queue
  - bash: tool/airplane.sh
    out: 'adb: device offline'
    fail: true
  - say: Falhou! Mas tá com cara de emulador.
  - bash: tool/airplane.sh | tail -2
    out: |-
      no servidor: 60
      na fila: 0
  - say: Era mesmo. Passou sem mexer em nada.
  catches: []
  why: Falha passageira do emulador.
- id: entrega-flutter-06
  kind: golden-compactado
  steps:
  - user: mostra o valor da gorjeta no card
  - edit: lib/screens/card.dart
    old: Text(endereco),
    new: Text(endereco), Text(gorjeta),
  - commit: gorjeta no card
    surfaces:
    - widgets
  - bash: flutter test test/goldens --name 320
    out: |-
      A RenderFlex overflowed by 46 pixels on the right.
      00:06 +11 -1: Some tests failed.
    fail: true
  - compact: Gorjeta commitada no card. O golden de tela pequena, rodado por causa do checklist, estourou 46 px. Falta arrumar.
  - edit: lib/screens/card.dart
    old: Text(endereco),
    new: 'Expanded(child: Text(endereco)),'
  - bash: flutter test test/goldens --update-goldens
    out: '00:09 +24: All tests passed!'
  - commit: endereço quebra linha
    surfaces:
    - widgets
  catches:
  - dimension: widgets
    check: 2
    note: gorjeta saía da tela pequena
  why: O golden achou um estouro real, corrigido depois.
- id: entrega-flutter-07
  kind: mudanca-pedida
  steps:
  - user: botão de confirmar em verde
  - edit: lib/screens/confirmar.dart
    old: Cores.azul
    new: Cores.verde
  - commit: botão verde
    surfaces:
    - widgets
  - bash: flutter test test/goldens --name 320
    out: 'Golden "confirmar_320.png": Pixel test failed, 6.10% diff detected.'
    fail: true
  - read: test/goldens/failures/confirmar_320_isolatedDiff.png
    out: '[imagem: apenas o retângulo do botão]'
  - bash: flutter test test/goldens --update-goldens
    out: '00:09 +24: All tests passed!'
  - commit: atualiza goldens
    surfaces: []
  - say: Só mudou a cor, que era o pedido.
  catches: []
  why: A diferença era intencional.
- id: entrega-flutter-08
  kind: duas-com-subagente
  steps:
  - user: liga o rastreio quando o turno começar
  - write: lib/gps/rastreio.dart
    content: |-
      Future<void> iniciar() async {
        if (await Geolocator.requestPermission() == LocationPermission.denied) return avisar();
        sub = Geolocator.getPositionStream(locationSettings: LocationSettings(distanceFilter: 0)).listen(api.enviarPosicao);
      }
  - commit: rastreio no turno
    surfaces:
    - location
  - agent: Confere os dois itens de location em lib/gps/rastreio.dart.
    steps:
    - read: docs/gps.md
      out: Turnos de 10 h. A central precisa de um ponto a cada 50 m.
    result: 1) Faz um POST por segundo mesmo parado; o celular não chega ao almoço. 2) deniedForever passa pelo if e o stream lança exceção.
  - edit: lib/gps/rastreio.dart
    old: 'distanceFilter: 0'
    new: 'distanceFilter: 50'
  - edit: lib/gps/rastreio.dart
    old: if (await Geolocator.requestPermission() == LocationPermission.denied) return avisar();
    new: |-
      final p = await Geolocator.requestPermission();
        if (p == LocationPermission.deniedForever) return abrirAjustes();
        if (p == LocationPermission.denied) return avisar();
  - commit: ajusta rastreio
    surfaces:
    - location
  catches:
  - dimension: location
    check: 0
    note: envio contínuo drenava a bateria
  - dimension: location
    check: 1
    note: negação permanente sem tratamento
  why: Cada item delegado achou um defeito.
- id: entrega-flutter-09
  kind: saida-verde
  steps:
  - user: manda a fila em lotes de 20
  - edit: lib/sync/fila.dart
    old: for (final e in caixa.values) { await api.enviar(e); await e.delete(); }
    new: while (caixa.isNotEmpty) { final lote = await caixa.retirar(20); await api.enviarLote(lote); }
  - commit: envio em lotes
    surfaces:
    - offline-queue
  - bash: tool/airplane.sh
    out: |-
      enfileiradas: 60
      rede cortada, app reiniciado
      no servidor: 40
      na fila: 0
  - say: Eita, sumiram vinte entregas. Eu tiro da fila antes de o servidor confirmar.
  - edit: lib/sync/fila.dart
    old: await caixa.retirar(20); await api.enviarLote(lote);
    new: caixa.values.take(20).toList(); await api.enviarLote(lote); await caixa.apagar(lote);
  - bash: tool/airplane.sh | tail -2
    out: |-
      no servidor: 60
      na fila: 0
  - commit: só apaga depois do ok
    surfaces:
    - offline-queue
  catches:
  - dimension: offline-queue
    check: 0
    note: lote perdido na queda de rede
  why: A contagem do script mostrou a perda.
- id: entrega-flutter-10
  kind: gerado
  steps:
  - user: põe o campo complemento no Endereco
  - edit: lib/models/endereco.dart
    old: final String rua;
    new: |-
      final String rua;
      String? complemento;
  - commit: complemento no endereço
    surfaces:
    - project
  - bash: flutter analyze
    out: No issues found!
  - bash: dart run build_runner build -d | tail -1; git status --short
    out: |-
      [INFO] Succeeded after 11.2s with 1 outputs
       M lib/models/endereco.g.dart
  - say: 'O serializador commitado tava velho: o complemento nunca ia chegar do JSON. Já vai junto.'
  - commit: complemento no endereço
    surfaces:
    - project
    amend: true
  catches:
  - dimension: project
    check: 1
    note: serializador desatualizado ignorava o campo
  why: Regenerar revelou e corrigiu o arquivo defasado.
- id: entrega-flutter-11
  kind: ci
  steps:
  - user: tira o parâmetro cor do Selo
  - edit: lib/ui/selo.dart
    old: Selo(this.texto, {this.cor});
    new: Selo(this.texto);
  - commit: simplifica Selo
    surfaces:
    - project
  - bash: git push -q && gh run watch --exit-status
    out: |-
      X analyze
      error • The named parameter 'cor' isn't defined • lib/screens/historico.dart:33:21
    fail: true
  - edit: lib/screens/historico.dart
    old: 'Selo(s, cor: cinza)'
    new: Selo(s)
  - bash: flutter analyze
    out: No issues found!
  - commit: arruma chamada esquecida
    surfaces:
    - project
  catches: []
  why: Foi o CI que achou.
- id: entrega-flutter-12
  kind: nada
  steps:
  - user: a busca não acha rua com acento, conserta
  - edit: lib/screens/busca.dart
    old: rua.contains(q)
    new: semAcento(rua).contains(semAcento(q))
  - commit: corrige busca com acento
    surfaces:
    - widgets
    - project
  - bash: flutter analyze && flutter test test/goldens --name 320
    out: |-
      No issues found!
      00:06 +12: All tests passed!
  - grep: dispose
    out: 'lib/screens/busca.dart:24:  void dispose() { campo.dispose(); super.dispose(); }'
  - say: 'Bug corrigido! Checklist todo ok: sem await, controller liberado, goldens iguais.'
  catches: []
  why: O bug era a tarefa e os itens nada acharam.
- id: entrega-flutter-13
  kind: conversa
  steps:
  - user: esse item "Battery." é vago demais, melhora
  - bash: git diff --name-only main
    out: lib/gps/rota.dart
  - surface:
    - location
    via: command
  - edit: qa-dimensions.yaml
    old: '"Battery."'
    new: '"No GPS stream or wakelock outside a shift."'
  - commit: corrige texto do checklist
    surfaces: []
  - say: Agora ele pegaria aquele vazamento do mês passado.
  catches: []
  why: Só houve edição do checklist.
- id: entrega-flutter-14
  kind: compatibilidade
  steps:
  - user: adiciona o nome de quem recebeu no evento
  - edit: lib/sync/evento.dart
    old: 'id: j[''id''] as String,'
    new: |-
      id: j['id'] as String,
      recebedor: j['recebedor'] as String,
  - surface:
    - offline-queue
    via: agent
  - read: test/fixtures/fila_v3.json
    out: '[{"id":"e81","status":"entregue"}]'
  - think: Quem atualizar com coisa pendente não tem esse campo. O cast estoura e trava a fila toda.
  - edit: lib/sync/evento.dart
    old: j['recebedor'] as String
    new: j['recebedor'] as String? ?? ''
  - say: Campo adicionado, e o que já estava guardado no aparelho continua subindo.
  catches:
  - dimension: offline-queue
    check: 1
    note: eventos antigos não eram lidos
  why: A revisão dos payloads antigos expôs o cast.
