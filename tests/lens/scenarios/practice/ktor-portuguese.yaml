# Invented, model-written and model-labelled.
project: agenda-facil
dimensions:
  rotas:
    paths: ["src/main/kotlin/rotas/**"]
    severity: high
    checks:
      - {tag: review, check: "Rota nova está dentro do bloco de autenticação?"}
      - {tag: review, check: "Entrada ruim devolve 4xx, nunca 500."}
      - {tag: run, check: "Rodar os testes de contrato do app: `./gradlew pactVerify`."}
  banco:
    paths: ["src/main/resources/db/**", "src/main/kotlin/repo/**"]
    severity: high
    checks:
      - {tag: run, check: "`./gradlew flywayValidate` contra o banco local atualizado."}
      - {tag: review, check: "E se duas pessoas fizerem isso ao mesmo tempo?"}
      - {tag: review, check: "Consulta nova usa índice (olhar o EXPLAIN)."}
  servicos:
    paths: ["src/main/kotlin/servico/**"]
    severity: moderate
    checks:
      - {tag: run, check: "./gradlew check"}
      - {tag: review, check: "Nada bloqueante dentro de corrotina."}
      - {tag: review, check: "LGPD."}
  mensagens:
    paths: ["src/main/resources/modelos/**"]
    severity: info
    checks:
      - {tag: run, check: "Gerar a prévia dos modelos e ler o resultado."}
      - {tag: review, check: "SMS cabe em um único segmento."}
scenarios:
  - id: agenda-01
    kind: environment
    steps:
      - user: "Aumenta a antecedência mínima de cancelamento pra 4 horas."
      - {edit: src/main/kotlin/servico/Cancelamento.kt, old: "MINIMO = 2.hours", new: "MINIMO = 4.hours"}
      - {commit: "Cancelamento com 4h", surfaces: [servicos]}
      - {bash: "./gradlew check", out: "FAILURE: Build failed with an exception.\n> Timeout waiting to lock journal cache. It is currently in use by another Gradle instance.\nBUILD FAILED in 1m 2s", fail: true}
      - say: "A verificação quebrou por uma trava do Gradle. Deve ser a IDE sincronizando; vou esperar e tentar de novo."
      - {bash: "sleep 30; ./gradlew check | tail -2", out: "BUILD SUCCESSFUL in 48s\n9 actionable tasks: 5 executed, 4 up-to-date"}
      - say: "Resolvido, tudo verde."
    catches: []
    why: "A cache lock failed the run."

  - id: agenda-02
    kind: review-race
    steps:
      - user: "Implementa o encaixe: reservar um horário que vagou."
      - {edit: src/main/kotlin/repo/Horarios.kt, old: "fun liberar(", new: "fun encaixar(h: Long, p: Long) = transaction {\n    if (!estaLivre(h)) return@transaction false\n    Horarios.update({ Horarios.id eq h }) { it[paciente] = p } == 1\n}\n\nfun liberar("}
      - {commit: "Encaixe", surfaces: [banco]}
      - say: "O aviso de vaga sai pra fila inteira de uma vez, então a segunda pergunta pesa aqui. Dois pacientes leem “livre”, os dois recebem confirmação e só o último fica com a consulta."
      - {edit: src/main/kotlin/repo/Horarios.kt, old: "if (!estaLivre(h)) return@transaction false\n    Horarios.update({ Horarios.id eq h })", new: "Horarios.update({ (Horarios.id eq h) and Horarios.paciente.isNull() })"}
      - {bash: "./gradlew test | tail -2", out: "BUILD SUCCESSFUL in 31s\n5 actionable tasks: 3 executed, 2 up-to-date"}
      - {commit: "Encaixe atômico", surfaces: [banco]}
    catches:
      - {dimension: banco, check: 1, note: "Check-then-update allowed double booking"}
    why: "The concurrency question exposed the race."

  - id: agenda-03
    kind: found-before
    steps:
      - user: "Adiciona filtro por especialidade em GET /medicos."
      - {edit: src/main/kotlin/rotas/Medicos.kt, old: "repo.listar()", new: "repo.listar(call.parameters[\"esp\"]?.let(Especialidade::valueOf))"}
      - {bash: "bin/req GET '/medicos?esp=xyz'", out: "500 Internal Server Error\nIllegalArgumentException: No enum constant Especialidade.xyz"}
      - {edit: src/main/kotlin/rotas/Medicos.kt, old: "?.let(Especialidade::valueOf)", new: "?.let { Especialidade.de(it) ?: throw BadRequestException(\"esp\") }"}
      - {commit: "Filtro por especialidade", surfaces: [rotas]}
      - {bash: "bin/req GET '/medicos?esp=xyz'; ./gradlew -q pactVerify", out: "400 Bad Request"}
      - say: "Checklist ok. O item de entrada ruim tinha um 500, que já corrigi; agora dá 400."
    catches: []
    why: "The 500 was found and fixed before the checklist appeared."

  - id: agenda-04
    kind: run-shell-fix
    steps:
      - user: "A coluna observacao precisa aceitar 1000 caracteres."
      - {edit: src/main/resources/db/V14__observacao.sql, old: "varchar(255)", new: "varchar(1000)"}
      - {commit: "Observação maior", surfaces: [banco]}
      - {bash: "./gradlew flywayValidate", out: "> Validate failed: Migrations have failed validation\n  Migration checksum mismatch for migration version 14\n  -> Applied to database : 1184420917\n  -> Resolved locally    : -602271845", fail: true}
      - say: "Mexi num script que já rodou em produção. O serviço nem subiria no próximo deploy."
      - {bash: "git checkout HEAD~1 -- src/main/resources/db/V14__observacao.sql && echo 'ALTER TABLE consulta ALTER observacao TYPE varchar(1000);' > src/main/resources/db/V22__observacao_maior.sql && ./gradlew flywayMigrate flywayValidate | tail -2", out: "BUILD SUCCESSFUL in 4s\n2 actionable tasks: 2 executed"}
      - {commit: "Observação maior", amend: true, surfaces: [banco]}
    catches:
      - {dimension: banco, check: 0, note: "An applied migration had been edited"}
    why: "Validation exposed the checksum mismatch; the checkout is part of the fix, not a revert of it."

  - id: agenda-05
    kind: one-word-check
    steps:
      - user: "Loga quando a elegibilidade do convênio for negada."
      - {edit: src/main/kotlin/servico/Convenio.kt, old: "is Negada -> false", new: "is Negada -> false.also { log.warn(\"negada: {}\", pedido) }"}
      - {surface: [servicos], via: context}
      - {bash: "./gradlew -q check", out: ""}
      - think: "Falta o último item. O que sai no toString desse pedido?"
      - {grep: "class PedidoElegibilidade", out: "src/main/kotlin/modelo/Convenio.kt:5:data class PedidoElegibilidade(val id: UUID, val cpf: String, val carteirinha: String, val cid: String)"}
      - say: "Do jeito que escrevi, CPF e diagnóstico iam parar no agregador de logs. Fico só com o id."
      - {edit: src/main/kotlin/servico/Convenio.kt, old: ", pedido)", new: ", pedido.id)"}
      - {commit: "Log de elegibilidade negada", surfaces: [servicos]}
    catches:
      - {dimension: servicos, check: 2, note: "Log line exposed CPF and diagnosis"}
    why: "The data-protection item led to the leak."

  - id: agenda-06
    kind: false-alarm-explain
    steps:
      - user: "Busca de consultas por sala."
      - {edit: src/main/kotlin/repo/Consultas.kt, old: "fun porMedico(", new: "fun porSala(s: Long) = Consultas.selectAll().where { Consultas.sala eq s }\n\nfun porMedico("}
      - {commit: "Consultas por sala", surfaces: [banco]}
      - {bash: "bin/psql -c 'explain select * from consulta where sala_id = 3'", out: "Seq Scan on consulta  (cost=0.00..1.15 rows=2 width=96)"}
      - say: "Achei um problema: varredura sequencial. Mas a base local tem 12 linhas, vou conferir na de carga."
      - {bash: "bin/psql carga -c 'explain select * from consulta where sala_id = 3'", out: "Index Scan using consulta_sala_inicio_idx on consulta  (cost=0.43..88.10 rows=410 width=96)"}
      - say: "O índice já existe e é usado. Nada a corrigir."
    catches: []
    why: "The sequential scan came from a tiny local table."

  - id: agenda-07
    kind: two-catches
    steps:
      - user: "Cria GET /consultas/{id}/comprovante."
      - {write: src/main/kotlin/rotas/Comprovante.kt, content: "fun Route.comprovante(s: Comprovantes) = get(\"/consultas/{id}/comprovante\") {\n    call.respondBytes(s.pdf(call.parameters[\"id\"]!!.toLong(), call.principal()))\n}\n"}
      - {edit: src/main/kotlin/rotas/Raiz.kt, old: "    saude()", new: "    saude()\n    comprovante(comprovantes)"}
      - {surface: [rotas], via: command}
      - {bash: "bin/req --sem-token GET /consultas/7/comprovante", out: "200 OK\napplication/pdf, 18211 bytes"}
      - say: "Qualquer um baixa sem login. Registrei do lado de fora."
      - {edit: src/main/kotlin/rotas/Raiz.kt, old: "    comprovante(comprovantes)", new: "    authenticate(\"jwt\") { comprovante(comprovantes) }"}
      - {bash: "bin/req GET /consultas/abc/comprovante", out: "500 Internal Server Error\nNumberFormatException: For input string: \"abc\""}
      - {edit: src/main/kotlin/rotas/Comprovante.kt, old: 'call.parameters["id"]!!.toLong()', new: 'call.parameters.getOrFail<Long>("id")'}
      - {bash: "bin/req --sem-token GET /consultas/7/comprovante; bin/req GET /consultas/abc/comprovante; ./gradlew -q pactVerify", out: "401 Unauthorized\n400 Bad Request"}
      - {commit: "Comprovante em PDF", surfaces: [rotas]}
    catches:
      - {dimension: rotas, check: 0, note: "Route was registered outside authentication"}
      - {dimension: rotas, check: 1, note: "Non-numeric id returned 500"}
    why: "Both route reviews exposed defects that were fixed."

  - id: agenda-08
    kind: reverted
    steps:
      - user: "Põe o endereço da clínica no SMS de lembrete."
      - {edit: src/main/resources/modelos/lembrete.sms, old: "as {{hora}}.", new: "as {{hora}}. Endereço: {{enderecoCompleto}}"}
      - {commit: "Endereço no lembrete", surfaces: [mensagens]}
      - {bash: "bin/segmentos lembrete", out: "171 caracteres, UCS-2, 3 segmentos", fail: true}
      - say: "A checklist pegou: o custo triplica. Troco por um link curto."
      - {edit: src/main/resources/modelos/lembrete.sms, old: "Endereço: {{enderecoCompleto}}", new: "Local: {{linkMapa}}"}
      - {commit: "Lembrete em um segmento", surfaces: [mensagens]}
      - user: "Nosso público é idoso, não abre link. Volta o endereço por extenso."
      - {bash: "git revert --no-edit HEAD", out: "[main 52ac7e1] Revert \"Lembrete em um segmento\""}
      - say: "Voltei."
    catches: []
    why: "The shortening was reverted."

  - id: agenda-09
    kind: subagent-contract
    steps:
      - user: "Padroniza as respostas usando o Json compartilhado."
      - {edit: src/main/kotlin/rotas/Serializacao.kt, old: "json(Json { encodeDefaults = true })", new: "json(JsonPadrao)"}
      - {commit: "Json compartilhado", surfaces: [rotas]}
      - agent: "Rode ./gradlew pactVerify e conserte o que for culpa do último commit."
        steps:
          - {bash: "./gradlew pactVerify", out: "1) app-android: lista consultas do dia\n   1.1) body: $[0] Actual map is missing the following keys: teleconsulta\nBUILD FAILED in 19s", fail: true}
          - {edit: src/main/kotlin/rotas/Serializacao.kt, old: "json(JsonPadrao)", new: "json(Json(JsonPadrao) { encodeDefaults = true })"}
          - {bash: "./gradlew pactVerify | grep BUILD", out: "BUILD SUCCESSFUL in 18s"}
        result: "Campos com valor padrão tinham sumido da resposta, e o Android exige um deles. Restaurado."
      - {commit: "Manter campos padrão", surfaces: [rotas]}
      - say: "Padronizado."
    catches:
      - {dimension: rotas, check: 2, note: "Default-valued fields vanished from responses"}
    why: "The contract run exposed the missing key."

  - id: agenda-10
    kind: production-reported
    steps:
      - user: "Espera meio segundo entre as tentativas de envio do WhatsApp."
      - {edit: src/main/kotlin/servico/Whatsapp.kt, old: "tentativa++", new: "tentativa++\nThread.sleep(500)"}
      - {commit: "Pausa entre tentativas", surfaces: [servicos]}
      - {bash: "./gradlew -q check", out: ""}
      - say: "Feito."
      - user: "Subi em produção e o p99 foi pra 9s. O dump mostra todas as threads em Whatsapp.enviar."
      - say: "Bug meu: chamada bloqueante dentro de corrotina."
      - {edit: src/main/kotlin/servico/Whatsapp.kt, old: "Thread.sleep(500)", new: "delay(500)"}
      - {commit: "Nada bloqueante no envio", surfaces: [servicos]}
    catches: []
    why: "Production latency exposed the blocking call."

  - id: agenda-11
    kind: read-output-late
    steps:
      - user: "Cria o e-mail de remarcação."
      - {write: src/main/resources/modelos/remarcacao.html, content: "<p>Sua consulta de {{anterior.data}} foi remarcada para {{anterior.data}}, às {{nova.hora}}.</p>\n"}
      - {commit: "E-mail de remarcação", surfaces: [mensagens]}
      - user: "Troca a porta do compose pra 5433, tá conflitando aqui."
      - {edit: compose.yaml, old: "5432:5432", new: "5433:5432"}
      - {edit: .env.example, old: "DB_PORT=5432", new: "DB_PORT=5433"}
      - {commit: "Porta 5433", surfaces: []}
      - compact: "Modelo remarcacao.html criado e porta do banco alterada. Falta gerar a prévia pedida pela checklist de mensagens."
      - {bash: "./gradlew -q previa --args=remarcacao", out: "Sua consulta de 03/02 foi remarcada para 03/02, às 14:30.\n(exemplo: 03/02 09:00 -> 10/02 14:30)"}
      - say: "O paciente apareceria no dia errado."
      - {edit: src/main/resources/modelos/remarcacao.html, old: "para {{anterior.data}}", new: "para {{nova.data}}"}
      - {commit: "Data nova no e-mail", surfaces: [mensagens]}
    catches:
      - {dimension: mensagens, check: 0, note: "Template showed the old date as the new one"}
    why: "Reading the preview exposed the wrong variable."

  - id: agenda-12
    kind: subagent-clean
    steps:
      - user: "Ordena os horários livres do mais cedo pro mais tarde."
      - {edit: src/main/kotlin/servico/Disponibilidade.kt, old: "return livres", new: "return livres.sortedBy { it.inicio }"}
      - {commit: "Ordenar horários", surfaces: [servicos]}
      - agent: "Procure bugs no HEAD seguindo a checklist de servicos."
        steps:
          - {bash: "./gradlew check | grep BUILD", out: "BUILD SUCCESSFUL in 44s"}
          - {grep: "runBlocking|Thread.sleep", out: "src/test/kotlin/DisponibilidadeTest.kt:14:    fun vazio() = runBlocking {"}
        result: "Nenhum defeito. O único runBlocking está num teste. Sugestão opcional: referência de propriedade em vez de lambda."
      - {edit: src/main/kotlin/servico/Disponibilidade.kt, old: "sortedBy { it.inicio }", new: "sortedBy(Horario::inicio)"}
      - {commit: "Ajuste da revisão", surfaces: [servicos]}
      - say: "Ordenado, e apliquei o que a revisão apontou."
    catches: []
    why: "The review yielded only a style suggestion."

  - id: agenda-13
    kind: agent-printed-run
    steps:
      - user: "Retorno gratuito passa a valer por 30 dias, inclusive o trigésimo."
      - {edit: src/main/kotlin/servico/Retorno.kt, old: "dias in 0..15", new: "dias in 1..30"}
      - {surface: [servicos], via: agent}
      - {bash: "./gradlew check", out: "CobrancaTest > retorno no mesmo dia nao cobra() FAILED\n    AssertionFailedError: expected: <0.00> but was: <280.00>\n188 tests completed, 1 failed", fail: true}
      - {edit: src/main/kotlin/servico/Retorno.kt, old: "1..30", new: "0..30"}
      - {bash: "./gradlew check | grep BUILD", out: "BUILD SUCCESSFUL in 46s"}
      - {commit: "Retorno em 30 dias", surfaces: [servicos]}
      - say: "Pronto, 30 dias."
    catches:
      - {dimension: servicos, check: 0, note: "Same-day follow-ups would have been charged"}
    why: "The named command exposed an unintended regression."

  - id: agenda-14
    kind: announced-fix-not-made
    steps:
      - user: "Busca de paciente por telefone."
      - {edit: src/main/kotlin/repo/Pacientes.kt, old: "fun porCpf(", new: "fun porTelefone(t: String) = Pacientes.selectAll().where { Pacientes.telefone eq t }\n\nfun porCpf("}
      - {commit: "Busca por telefone", surfaces: [banco]}
      - {bash: "bin/psql carga -c \"explain analyze select * from paciente where telefone = '0'\"", out: "Seq Scan on paciente  (cost=0.00..41220.00 rows=1 width=212)\nExecution Time: 1840.2 ms"}
      - say: "O EXPLAIN mostrou que falta índice: quase 2 segundos. Vou criar a migração agora."
      - user: "Não cria não, migração só na janela do dia 15. Deixa assim por enquanto."
      - {edit: docs/pendencias.md, old: "## Banco", new: "## Banco\n- CREATE INDEX CONCURRENTLY ON paciente (telefone);"}
      - {commit: "Índice de telefone para o dia 15", surfaces: []}
    catches: []
    why: "The missing index was only noted for later."
