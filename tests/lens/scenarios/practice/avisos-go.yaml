# Invented, model-written and model-labelled.
project: avisos-go
dimensions:
  concurrency:
    paths:
    - internal/worker/**
    - internal/cache/**
    severity: high
    checks:
    - tag: run
      check: go test -race ./...
    - tag: review
      check: Who stops this goroutine?
  outbound-calls:
    paths:
    - internal/provider/**
    severity: high
    checks:
    - tag: review
      check: Timeouts on everything; bodies closed.
    - tag: review
      check: Retry only what is worth retrying, with a cap.
    - tag: review
      check: Errors must not carry tokens or phone numbers.
  proto:
    paths:
    - proto/**
    severity: high
    checks:
    - tag: run
      check: '`buf breaking --against .git#tag=latest`'
    - tag: review
      check: The zero value of a new field means what old clients expect.
  image:
    paths:
    - Dockerfile
    - go.mod
    severity: moderate
    checks:
    - tag: run
      check: Build the image and send one message through it (`make humo`).
    - tag: run
      check: go mod tidy leaves no diff
  metrics:
    paths:
    - internal/metrics/**
    severity: info
    checks:
    - tag: review
      check: Label values are bounded.
    - tag: review
      check: Dashboards follow renames.
scenarios:
- id: avisos-go-01
  kind: carrera
  steps:
  - user: Cuenta los envíos por canal dentro del pool.
  - edit: internal/worker/pool.go
    old: p.enviar(m)
    new: |-
      p.enviar(m)
      p.totales[m.Canal]++
  - commit: Totales por canal
    surfaces:
    - concurrency
  - bash: go test -race ./...
    out: |-
      WARNING: DATA RACE
      Write at 0x00c0001a2060 by goroutine 31:
        avisos/internal/worker.(*Pool).bucle() pool.go:58
      FAIL avisos/internal/worker 1.204s
    fail: true
  - edit: internal/worker/pool.go
    old: p.totales[m.Canal]++
    new: |-
      p.mu.Lock()
      p.totales[m.Canal]++
      p.mu.Unlock()
  - bash: go test -race ./internal/worker
    out: ok  avisos/internal/worker 1.311s
  - commit: Totales por canal
    surfaces:
    - concurrency
    amend: true
  - say: Listo.
  catches:
  - dimension: concurrency
    check: 0
    note: escritura concurrente en el mapa
  why: El detector de carreras mostró el fallo.
- id: avisos-go-02
  kind: rojo-verde
  steps:
  - user: Actualiza uuid y luego, con la prueba primero, normaliza los teléfonos.
  - bash: go get github.com/google/uuid@v1.6.0 && go mod tidy && git diff --name-only
    out: |-
      go.mod
      go.sum
  - commit: uuid 1.6
    surfaces:
    - image
  - bash: go mod tidy -diff && make humo | tail -1
    out: 'entregados: 1'
  - write: internal/tel/tel_test.go
    content: func TestEspacios(t *testing.T) { igual(t, Normalizar("600 000 000"), "600000000") }
  - bash: go test ./internal/tel
    out: |-
      --- FAIL: TestEspacios
          obtenido "600 000 000"
    fail: true
  - edit: internal/tel/tel.go
    old: return s
    new: return strings.ReplaceAll(s, " ", "")
  - bash: go test ./internal/tel
    out: ok  avisos/internal/tel 0.004s
  - commit: Normaliza teléfonos
    surfaces: []
  catches: []
  why: El rojo estaba previsto.
- id: avisos-go-03
  kind: sed
  steps:
  - user: Renombra sent_total a avisos_enviados_total.
  - edit: internal/metrics/metrics.go
    old: '"sent_total"'
    new: '"avisos_enviados_total"'
  - surface:
    - metrics
    via: context
  - grep: sent_total
    out: 'ops/paneles/general.json:88: "expr": "sum(rate(sent_total[5m]))"'
  - bash: sed -i 's/sent_total/avisos_enviados_total/' ops/paneles/general.json
    out: ''
  - say: Renombrada. El panel principal se habría quedado en blanco; ya usa el nombre nuevo.
  catches:
  - dimension: metrics
    check: 1
    note: panel con el nombre antiguo
  why: El punto sobre paneles llevó a la consulta obsoleta.
- id: avisos-go-04
  kind: revision-tras-verde
  steps:
  - user: Que la caché de cada campaña purgue lo caducado cada minuto.
  - edit: internal/cache/cache.go
    old: return c
    new: |-
      go func() { for range time.Tick(time.Minute) { c.purgar() } }()
      return c
  - commit: Purga periódica
    surfaces:
    - concurrency
  - bash: go test -race ./... | tail -1
    out: ok  avisos/internal/worker 1.290s
  - say: 'Sin carreras. Pero creamos una caché por campaña y ese bucle no termina nunca: cada campaña cerrada se quedaría en memoria hasta reiniciar.'
  - edit: internal/cache/cache.go
    old: for range time.Tick(time.Minute) { c.purgar() }
    new: 't := time.NewTicker(time.Minute); defer t.Stop(); for { select { case <-t.C: c.purgar(); case <-ctx.Done(): return } }'
  - commit: La purga acaba con la campaña
    surfaces:
    - concurrency
  catches:
  - dimension: concurrency
    check: 1
    note: gorutina sin salida
  why: La pregunta sobre quién la detiene reveló la fuga.
- id: avisos-go-05
  kind: humo
  steps:
  - user: Reduce la imagen, usa scratch.
  - edit: Dockerfile
    old: FROM debian:12-slim
    new: FROM scratch
  - commit: Imagen desde scratch
    surfaces:
    - image
  - bash: make humo
    out: |-
      imagen: 14MB
      POST /avisos -> 202
      log: level=WARN msg="envío fallido" err="x509: certificate signed by unknown authority"
      entregados: 0
  - compact: 'Imagen pasada a scratch y confirmada. La prueba de humo sale con 0 pero no entrega nada: faltan las CA. Pendiente.'
  - edit: Dockerfile
    old: FROM scratch
    new: |-
      FROM scratch
      COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
  - bash: make humo | tail -1
    out: 'entregados: 1'
  - commit: Certificados en la imagen
    surfaces:
    - image
  catches:
  - dimension: image
    check: 0
    note: imagen sin certificados raíz
  why: La salida del humo mostró que no se entregaba nada.
- id: avisos-go-06
  kind: inestable
  steps:
  - user: Sube el pool a 16.
  - edit: internal/worker/pool.go
    old: tam = 8
    new: tam = 16
  - commit: Pool de 16
    surfaces:
    - concurrency
  - bash: go test -race ./...
    out: |-
      --- FAIL: TestServidor (0.00s)
          listen tcp 127.0.0.1:9099: bind: address already in use
    fail: true
  - bash: go test -race -count=5 ./... | grep -c FAIL || true
    out: '0'
  - say: Falló una vez por un puerto ocupado. Cinco pasadas limpias después, sin tocar nada.
  catches: []
  why: Fallo pasajero ajeno al código.
- id: avisos-go-07
  kind: ruptura-pedida
  steps:
  - user: Borra el campo fax y reserva su número; ningún cliente lo usa, está acordado.
  - edit: proto/aviso.proto
    old: string fax = 7;
    new: reserved 7;
  - commit: Quita fax
    surfaces:
    - proto
  - bash: buf breaking --against .git#tag=latest
    out: proto/aviso.proto:9:1:Previously present field "7" with name "fax" on message "Aviso" was deleted.
    fail: true
  - edit: CHANGELOG.md
    old: '## Próxima'
    new: |-
      ## Próxima
      - Se elimina el campo fax.
  - commit: Anota la retirada de fax
    surfaces: []
  - say: buf señala la eliminación, que es justo lo que pediste.
  catches: []
  why: El aviso describe el cambio deseado.
- id: avisos-go-08
  kind: sin-fuga
  steps:
  - user: Envía el acuse en segundo plano.
  - edit: internal/worker/acuse.go
    old: p.acusar(ctx, m)
    new: p.grupo.Go(func() error { return p.acusar(ctx, m) })
  - commit: Acuse asíncrono
    surfaces:
    - concurrency
  - say: ¿Una fuga de gorutinas? Lo compruebo.
  - grep: grupo.Wait
    out: 'internal/worker/pool.go:81: func (p *Pool) Cerrar() error { p.cancelar(); return p.grupo.Wait() }'
  - bash: go test -race ./internal/worker
    out: ok  avisos/internal/worker 1.275s
  - say: 'No: Cerrar las cancela y las espera.'
  catches: []
  why: Los controles no hallaron nada.
- id: avisos-go-09
  kind: dos-hallazgos
  steps:
  - user: Añade el proveedor de SMS de respaldo.
  - write: internal/provider/respaldo.go
    content: |-
      func (r *Respaldo) Enviar(m Msg) error {
        resp, err := http.Post(r.url+"?key="+r.clave, tipo, m.Cuerpo())
        if err != nil { return fmt.Errorf("respaldo: %w", err) }
        defer resp.Body.Close()
        return estado(resp)
      }
  - commit: Proveedor de respaldo
    surfaces:
    - outbound-calls
  - agent: Revisa respaldo.go con los tres puntos de outbound-calls y corrige lo necesario.
    steps:
    - think: El cliente por defecto espera sin límite. Y url.Error incluye la URL entera, con la clave. No hay reintentos.
    - edit: internal/provider/respaldo.go
      old: http.Post(
      new: '(&http.Client{Timeout: 5 * time.Second}).Post('
    - edit: internal/provider/respaldo.go
      old: '%w", err)'
      new: '%w", errors.Unwrap(err))'
    - bash: go test ./internal/provider
      out: ok  avisos/internal/provider 0.412s
    result: 'Dos arreglos: podía colgarse indefinidamente y la clave acababa en los registros.'
  - commit: Endurece el respaldo
    surfaces:
    - outbound-calls
  catches:
  - dimension: outbound-calls
    check: 0
    note: petición sin plazo
  - dimension: outbound-calls
    check: 2
    note: clave dentro del error
  why: La revisión delegada halló y corrigió dos defectos.
- id: avisos-go-10
  kind: valor-cero
  steps:
  - user: 'Añade prioridad al mensaje: urgente, normal, baja.'
  - edit: proto/aviso.proto
    old: // enums
    new: enum Prioridad { URGENTE = 0; NORMAL = 1; BAJA = 2; }
  - surface:
    - proto
    via: command
  - bash: buf breaking --against .git#tag=latest
    out: ''
  - think: buf no se queja, pero quien no envíe el campo pasa a ser urgente y se salta el horario de silencio. Promociones a las tres de la mañana.
  - edit: proto/aviso.proto
    old: URGENTE = 0; NORMAL = 1;
    new: NORMAL = 0; URGENTE = 1;
  - bash: buf generate
    out: ''
  - commit: Prioridad
    surfaces:
    - proto
  - say: Añadida; por omisión es normal.
  catches:
  - dimension: proto
    check: 1
    note: los clientes antiguos quedaban como urgentes
  why: Lo expuso la revisión del valor cero, no buf.
- id: avisos-go-11
  kind: deshecho
  steps:
  - user: Añade User-Agent al proveedor push.
  - edit: internal/provider/push.go
    old: // cabeceras
    new: req.Header.Set("User-Agent", "avisos")
  - commit: User-Agent
    surfaces:
    - outbound-calls
  - say: 'Repasando plazos: este cliente no tiene ninguno. Le pongo cinco segundos.'
  - edit: internal/provider/push.go
    old: http.Client{}
    new: 'http.Client{Timeout: 5 * time.Second}'
  - user: Eso fuera de este PR, que los lotes grandes tardan más y hay que medirlo.
  - edit: internal/provider/push.go
    old: 'http.Client{Timeout: 5 * time.Second}'
    new: http.Client{}
  - say: Retirado. Sigue sin plazo.
  catches: []
  why: El arreglo se deshizo.
- id: avisos-go-12
  kind: subagente-previo
  steps:
  - user: Añade un contador de aperturas y que alguien lo revise antes del commit.
  - write: internal/metrics/aperturas.go
    content: func Abierto(m Msg) { aperturas.WithLabelValues(m.ID).Inc() }
  - agent: Revisa aperturas.go en busca de problemas.
    steps:
    - read: internal/metrics/aperturas.go
      out: func Abierto(m Msg) { aperturas.WithLabelValues(m.ID).Inc() }
    result: El ID como etiqueta crea una serie por mensaje.
  - edit: internal/metrics/aperturas.go
    old: m.ID
    new: m.Canal
  - commit: Contador de aperturas
    surfaces:
    - metrics
  - say: 'Etiquetas acotadas: hubo un fallo y está corregido. No hay renombrados.'
  catches: []
  why: El subagente lo encontró antes de que saliera la lista.
- id: avisos-go-13
  kind: citado
  steps:
  - user: Reintenta los correos que fallen, hasta cinco veces.
  - edit: internal/provider/correo.go
    old: return c.post(m)
    new: return reintentar(5, func() (bool, error) { err := c.post(m); return err != nil, err })
  - commit: Reintentos de correo
    surfaces:
    - outbound-calls
  - say: La lista dice «only what is worth retrying». El tope está, pero insisto también con buzones inexistentes, y eso hunde la reputación del dominio.
  - edit: internal/provider/correo.go
    old: return err != nil, err
    new: return esTemporal(err), err
  - bash: go test ./internal/provider
    out: ok  avisos/internal/provider 0.398s
  - commit: Reintentos de correo
    surfaces:
    - outbound-calls
    amend: true
  catches:
  - dimension: outbound-calls
    check: 1
    note: se reintentaban errores permanentes
  why: El agente cita el punto que le hizo verlo.
- id: avisos-go-14
  kind: alerta
  steps:
  - user: Añade un bucket de 10 s al histograma.
  - edit: internal/metrics/metrics.go
    old: 1, 2.5, 5}
    new: 1, 2.5, 5, 10}
  - commit: Bucket de 10 s
    surfaces:
    - metrics
  - user: 'Guardia avisa: Prometheus sin memoria, rebotes_total tiene dos millones de series.'
  - grep: rebotes
    out: 'internal/metrics/rebotes.go:9: rebotes.WithLabelValues(m.Destino).Inc()'
  - edit: internal/metrics/rebotes.go
    old: m.Destino
    new: m.Canal
  - commit: Acota la etiqueta de rebotes
    surfaces:
    - metrics
  - say: Etiqueta sin acotar, justo lo que advierte la lista. Corregido.
  catches: []
  why: Lo detectó producción.
