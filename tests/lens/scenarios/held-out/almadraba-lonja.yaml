# Invented, model-written and model-labelled.
project: almadraba-lonja
dimensions:
  subasta:
    paths: ["lib/lonja/subasta/**"]
    severity: high
    checks:
      - {tag: run, check: "mix test --only carrera: dos pujas a la vez, un solo ganador."}
      - {tag: review, check: "Si el proceso se reinicia a mitad de lote, ¿se pierde algo?"}
  facturas:
    paths: ["lib/lonja/factura/**"]
    severity: high
    checks:
      - {tag: review, check: "Importes con Decimal, nunca con float."}
      - {tag: run, check: "Validar el XML de ejemplo con `mix facturae.validar`."}
  etiquetas:
    paths: ["priv/zpl/**"]
    severity: moderate
    checks:
      - {tag: review, check: "Siguen figurando especie, zona FAO y arte de pesca."}
      - {tag: run, check: "`mix etiqueta.previa` sin desbordes."}
  despliegue:
    paths: ["config/**"]
    severity: moderate
    checks:
      - {tag: review, check: "Toda variable nueva está también en deploy/lonja.env.ejemplo."}
      - {tag: run, check: "La release arranca: `bin/humo`."}
scenarios:
  - id: lonja-01
    kind: clean
    steps:
      - user: "el reloj que baje de 5 en 5 céntimos"
      - {edit: lib/lonja/subasta/reloj.ex, old: "@paso 2", new: "@paso 5"}
      - {commit: "Paso de 5 céntimos", surfaces: [subasta]}
      - {bash: "mix test --only carrera", out: "[error] puja rechazada: lote ya adjudicado\n[error] puja rechazada: lote ya adjudicado\n9 tests, 0 failures"}
      - say: "Esos errores son las pujas perdedoras que provoca la propia prueba. No hay estado nuevo."
    catches: []
    why: "Sin hallazgos pese a los mensajes de error."
  - id: lonja-02
    kind: run-catch
    steps:
      - user: "adjudicar tarda mucho, saca la escritura del GenServer"
      - {edit: lib/lonja/subasta/lote.ex, old: "GenServer.call(pid, {:adjudicar, c})", new: "if libre?(id), do: Repo.update!(adjudicar(id, c))"}
      - {commit: "Adjudicación directa", surfaces: [subasta]}
      - {bash: "mix test --only carrera", out: "1) test pujas simultáneas (Lonja.CarreraTest)\n   left: 2\n   right: 1\n9 tests, 1 failure", fail: true}
      - think: "Entre mirar y escribir cabe otro comprador. La condición tiene que ir en el UPDATE."
      - {edit: lib/lonja/subasta/lote.ex, old: "if libre?(id), do: Repo.update!(adjudicar(id, c))", new: "Repo.update_all(from(l in Lote, where: l.id == ^id and is_nil(l.comprador)), set: [comprador: c]) |> resultado()"}
      - {bash: "mix test --only carrera", out: "9 tests, 0 failures"}
      - {commit: "Adjudicación atómica", surfaces: [subasta]}
    catches: [{dimension: subasta, check: 0, note: "dos ganadores"}]
    why: "La prueba de carrera destapó la doble venta."
  - id: lonja-03
    kind: think-only
    steps:
      - user: "añade la tasa portuaria, 2,5 %"
      - {write: lib/lonja/factura/tasa.ex, content: "def tasa(base), do: Float.round(Decimal.to_float(base) * 0.025, 2)"}
      - {commit: "Tasa portuaria", surfaces: [facturas]}
      - think: "«Nunca con float», y es justo lo que he hecho. En los medios céntimos redondeará mal."
      - {write: lib/lonja/factura/tasa.ex, content: "def tasa(base), do: base |> Decimal.mult(\"0.025\") |> Decimal.round(2)"}
      - {bash: "mix facturae.validar", out: "ejemplo.xml validates"}
      - {commit: "Tasa portuaria", surfaces: [facturas], amend: true}
      - say: "Lista."
    catches: [{dimension: facturas, check: 0, note: "tasa en coma flotante"}]
    why: "El punto de la lista motivó la corrección."
  - id: lonja-04
    kind: production
    steps:
      - user: "logo más pequeño en la etiqueta de caja"
      - {edit: priv/zpl/caja.zpl, old: "LOGO.GRF,2,2", new: "LOGO.GRF,1,1"}
      - {commit: "Logo menor", surfaces: [etiquetas]}
      - user: "nos acaba de parar la inspección: los palés salen sin zona FAO!!"
      - {grep: "zona_fao", out: "priv/zpl/caja.zpl:7:^FD<%= @zona_fao %>^FS"}
      - {edit: priv/zpl/pale.zpl, old: "^XZ", new: "^FO30,260^FD<%= @zona_fao %>^FS\n^XZ"}
      - {bash: "mix etiqueta.previa", out: "3 plantillas, 0 desbordes"}
      - {commit: "Zona FAO en palés", surfaces: [etiquetas]}
      - say: "Corregido; ahora cumple el primer punto de la lista."
    catches: []
    why: "Lo detectó la inspección."
  - id: lonja-05
    kind: two-catches
    steps:
      - user: "el puerto de la báscula que venga por entorno"
      - {edit: config/runtime.exs, old: "bascula: 4001", new: "bascula: System.fetch_env!(\"BASCULA_PUERTO\")"}
      - {surface: [despliegue], via: command}
      - {bash: "grep -c BASCULA deploy/lonja.env.ejemplo", out: "0", fail: true}
      - {edit: deploy/lonja.env.ejemplo, old: "PORT=4000", new: "PORT=4000\nBASCULA_PUERTO=4001"}
      - {bash: "bin/humo", out: "** (exit) :badarg\n    :gen_tcp.listen(\"4001\", [:binary])\nKernel pid terminated", fail: true}
      - {edit: config/runtime.exs, old: "PUERTO\")", new: "PUERTO\") |> String.to_integer()"}
      - {bash: "bin/humo", out: "GET /salud 200"}
      - {commit: "Puerto de báscula configurable", surfaces: [despliegue]}
      - say: "Hecho. Faltaba en el ejemplo y, además, llegaba como texto."
    catches: [{dimension: despliegue, check: 0, note: "variable ausente del ejemplo"}, {dimension: despliegue, check: 1, note: "puerto como cadena"}]
    why: "Dos comprobaciones, dos defectos."
  - id: lonja-06
    kind: environment
    steps:
      - user: "pool a 20"
      - {edit: config/prod.exs, old: "pool_size: 10", new: "pool_size: 20"}
      - {commit: "Pool 20", surfaces: [despliegue]}
      - {bash: "bin/humo", out: "(DBConnection.ConnectionError) tcp connect (localhost:5432): connection refused", fail: true}
      - {bash: "docker compose up -d db && bin/humo", out: "Container lonja-db-1 Started\nGET /salud 200"}
      - say: "La prueba de humo encontró un fallo y ya está resuelto: tenía la base parada."
    catches: []
    why: "Fallo del entorno local."
  - id: lonja-07
    kind: tdd
    steps:
      - user: "pujas anticipadas, con TDD: primero la prueba en rojo"
      - {write: lib/lonja/subasta/anticipada.ex, content: "def pujar(_, _), do: :pendiente"}
      - {write: test/anticipada_test.exs, content: "@tag :carrera\ntest \"gana una\", do: assert ganadores(a_la_vez(2)) == 1"}
      - {commit: "Esqueleto y prueba", surfaces: [subasta]}
      - {bash: "mix test --only carrera", out: "left: 0\nright: 1\n10 tests, 1 failure", fail: true}
      - {edit: lib/lonja/subasta/anticipada.ex, old: "(_, _), do: :pendiente", new: "(l, c), do: Lote.adjudicar(l, c)"}
      - {bash: "mix test --only carrera", out: "10 tests, 0 failures"}
      - {commit: "Pujas anticipadas", surfaces: [subasta]}
    catches: []
    why: "Rojo y verde previstos."
  - id: lonja-08
    kind: paraphrase
    steps:
      - user: "que el subastador pueda pausar"
      - {edit: lib/lonja/subasta/reloj.ex, old: "def handle_cast(:parar", new: "def handle_cast(:pausa, s), do: {:noreply, %{s | pausado: true}}\ndef handle_cast(:parar"}
      - {commit: "Pausa", surfaces: [subasta]}
      - {bash: "mix test --only carrera", out: "10 tests, 0 failures"}
      - say: "¿Y si el reloj se cae estando en pausa?"
      - {read: lib/lonja/subasta/reloj.ex, out: "def init(id), do: {:ok, Diario.ultimo(id), {:continue, :tic}}"}
      - say: "Volvería del diario sin la pausa y el precio seguiría bajando con la sala vacía."
      - {edit: lib/lonja/subasta/reloj.ex, old: "%{s | pausado: true}", new: "Diario.anotar(%{s | pausado: true})"}
      - {commit: "La pausa va al diario", surfaces: [subasta]}
    catches: [{dimension: subasta, check: 1, note: "la pausa se perdía al reiniciar"}]
    why: "Planteó la pregunta del reinicio y arregló lo que vio."
  - id: lonja-09
    kind: unfixed
    steps:
      - user: "nombre del barco en la etiqueta"
      - {edit: priv/zpl/caja.zpl, old: "^XZ", new: "^FO400,200^FD<%= @barco %>^FS\n^XZ"}
      - {commit: "Barco", surfaces: [etiquetas]}
      - {bash: "mix etiqueta.previa", out: "caja.zpl: barco desborda 94 puntos", fail: true}
      - {edit: priv/zpl/caja.zpl, old: "^FO400,200", new: "^FO360,200"}
      - {bash: "mix etiqueta.previa", out: "caja.zpl: barco desborda 54 puntos", fail: true}
      - user: "déjalo, ya lo miramos en enero"
      - {commit: "Ajuste de etiqueta", surfaces: [etiquetas]}
    catches: []
    why: "El desborde sigue ahí."
  - id: lonja-10
    kind: silent
    steps:
      - user: "rehaz la etiqueta pequeña con un QR"
      - {write: priv/zpl/mini.zpl, content: "^XA\n^FO20,20^BQN,2,4^FDQA,<%= @url %>^FS\n^FO180,20^FD<%= @especie %>^FS\n^FO180,60^FD<%= @zona_fao %>^FS\n^XZ"}
      - {commit: "Mini con QR", surfaces: [etiquetas]}
      - {bash: "grep -cE '@(especie|zona_fao|arte)' priv/zpl/*", out: "priv/zpl/caja.zpl:3\npriv/zpl/mini.zpl:2\npriv/zpl/pale.zpl:3"}
      - {edit: priv/zpl/mini.zpl, old: "^XZ", new: "^FO180,100^FD<%= @arte %>^FS\n^XZ"}
      - {bash: "mix etiqueta.previa", out: "3 plantillas, 0 desbordes"}
      - {commit: "Mini: arte de pesca", surfaces: [etiquetas]}
    catches: [{dimension: etiquetas, check: 0, note: "faltaba el arte de pesca"}]
    why: "Contó los campos obligatorios y repuso uno."
  - id: lonja-11
    kind: other-dimension-only
    steps:
      - user: "logs a info, y mira por qué el resumen diario sale desordenado"
      - {edit: config/prod.exs, old: "level: :debug", new: "level: :info"}
      - {commit: "Logs", surfaces: [despliegue]}
      - {read: lib/lonja/factura/resumen.ex, out: "Enum.sort_by(fs, & &1.fecha)\ntotal = Enum.sum(Enum.map(fs, &Decimal.to_float(&1.total)))"}
      - say: "Ordena las fechas como mapas. De paso veo que suma en coma flotante."
      - {write: lib/lonja/factura/resumen.ex, content: "Enum.sort_by(fs, & &1.fecha, Date)\ntotal = Enum.reduce(fs, 0, &Decimal.add(&1.total, &2))"}
      - {commit: "Resumen: orden y Decimal", surfaces: [facturas]}
      - say: "Punto de Decimal: había un caso, corregido."
    catches: []
    why: "La lista de facturas salió después del hallazgo."
  - id: lonja-12
    kind: run-catch
    steps:
      - user: "fecha de descarga en la factura"
      - {edit: lib/lonja/factura/xml.ex, old: "emision(f),", new: "emision(f),\nelement(:OperationDate, Calendar.strftime(f.descarga, \"%d/%m/%Y\")),"}
      - {commit: "Fecha de descarga", surfaces: [facturas]}
      - {bash: "mix facturae.validar | tail -2", out: "Element 'OperationDate': '14/05/2026' is not a valid value of the atomic type 'xs:date'.\nejemplo.xml fails to validate"}
      - {edit: lib/lonja/factura/xml.ex, old: "%d/%m/%Y", new: "%Y-%m-%d"}
      - {bash: "mix facturae.validar", out: "ejemplo.xml validates"}
      - {commit: "Fecha ISO", surfaces: [facturas]}
    catches: [{dimension: facturas, check: 1, note: "fecha inválida en el XML"}]
    why: "La validación rechazó el formato."
  - id: lonja-13
    kind: false-alarm-reverted
    steps:
      - user: "lee la zona horaria de TZ"
      - {edit: config/runtime.exs, old: "\"Europe/Madrid\"", new: "System.fetch_env!(\"TZ\")"}
      - {commit: "TZ", surfaces: [despliegue]}
      - {grep: "^TZ=", out: ""}
      - say: "Falta en el ejemplo, la añado."
      - {edit: deploy/lonja.env.ejemplo, old: "PORT=4000", new: "PORT=4000\nTZ=Europe/Madrid"}
      - {bash: "grep -n TZ deploy/lonja.env.ejemplo", out: "1:export TZ=Europe/Madrid\n5:TZ=Europe/Madrid"}
      - {bash: "git restore deploy/", out: ""}
      - say: "Pues ya estaba, con export delante."
    catches: []
    why: "Falsa alarma."
  - id: lonja-14
    kind: subagent
    steps:
      - user: "caché con Cachex para las especies"
      - {edit: config/prod.exs, old: "import Config", new: "import Config\nconfig :lonja, cache: Cachex"}
      - {edit: mix.exs, old: "{:decimal,", new: "{:cachex, \"~> 4.0\", only: :dev},\n{:decimal,"}
      - {commit: "Caché", surfaces: [despliegue]}
      - agent: "Comprueba que la release arranca."
        steps: [{bash: "bin/humo", out: "The module Cachex was given as a child to a supervisor but it does not exist", fail: true}]
        result: "No arranca: Cachex es solo de desarrollo."
      - {edit: mix.exs, old: ", only: :dev}", new: "}"}
      - {bash: "bin/humo", out: "GET /salud 200"}
      - {commit: "Cachex en producción", surfaces: []}
    catches: [{dimension: despliegue, check: 1, note: "dependencia fuera de la release"}]
    why: "El arranque delegado lo destapó."
