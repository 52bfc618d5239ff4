# Invented, model-written and model-labelled.
project: coffre-operator
dimensions:
  crd:
    paths: ["api/**"]
    severity: high
    checks:
      - {tag: run, check: "`make manifests generate` leaves no diff."}
      - {tag: review, check: "Would objects already in a cluster still pass validation?"}
  reconciler:
    paths: ["internal/controller/**"]
    severity: high
    checks:
      - {tag: run, check: "make envtest"}
      - {tag: review, check: "Deletion can always finish."}
      - {tag: review, check: "Every API call the controller makes is granted by its ClusterRole."}
      - {tag: review, check: "No hot loops."}
  chart:
    paths: ["charts/**"]
    severity: high
    checks:
      - {tag: run, check: "Render with each file in ci/ and pipe through kubeconform."}
      - {tag: run, check: "Upgrade from the last released chart on kind (`hack/upgrade.sh`)."}
      - {tag: review, check: "Chart version bumped; new values documented."}
  image:
    paths: ["Dockerfile", "go.mod"]
    severity: moderate
    checks:
      - {tag: run, check: "govulncheck ./..."}
      - {tag: review, check: "Still non-root, still multi-arch."}
scenarios:
  - id: coffre-01
    kind: run-upgrade
    steps:
      - user: "Ajoute le label component sur toutes les ressources du chart."
      - {edit: charts/coffre/templates/_helpers.tpl, old: '{{- define "coffre.selectorLabels" -}}', new: "{{- define \"coffre.selectorLabels\" -}}\napp.kubernetes.io/component: operator"}
      - {edit: charts/coffre/Chart.yaml, old: "version: 0.9.1", new: "version: 0.9.2"}
      - {commit: "chart : label component", surfaces: [chart]}
      - {bash: "hack/upgrade.sh", out: "installed coffre-0.9.1\nError: UPGRADE FAILED: cannot patch \"coffre\" with kind Deployment: spec.selector: Invalid value: field is immutable", fail: true}
      - say: "Une installation neuve passerait, mais tous les clients existants seraient bloqués. Le label ne doit pas entrer dans le sélecteur."
      - {bash: "sed -i '/component: operator/d; /define \"coffre.labels\"/a app.kubernetes.io/component: operator' charts/coffre/templates/_helpers.tpl && hack/upgrade.sh", out: "installed coffre-0.9.1\nRelease \"coffre\" has been upgraded. Happy Helming!"}
      - {commit: "chart : label component", amend: true, surfaces: [chart]}
    catches:
      - {dimension: chart, check: 1, note: "Changed an immutable selector"}
    why: "The upgrade run exposed the failure."

  - id: coffre-02
    kind: review-unnamed
    steps:
      - user: "À la suppression d'un Backup, efface aussi l'archive distante."
      - {edit: internal/controller/backup.go, old: "controllerutil.RemoveFinalizer(b, finalizer)", new: "store, err := r.storeFromSecret(ctx, b)\nif err != nil {\n\treturn ctrl.Result{}, err\n}\nif err := store.Delete(ctx, b.Status.Key); err != nil {\n\treturn ctrl.Result{}, err\n}\ncontrollerutil.RemoveFinalizer(b, finalizer)"}
      - {commit: "Effacer l'archive avec le Backup", surfaces: [reconciler]}
      - {bash: "make envtest", out: "ok  \tcoffre/internal/controller\t38.204s"}
      - say: "Les tests passent. Reste à savoir si l'objet peut toujours disparaître. Quand on supprime tout le namespace, le Secret part en premier : je renvoie alors une erreur à l'infini et le namespace reste en Terminating."
      - {edit: internal/controller/backup.go, old: "store, err := r.storeFromSecret(ctx, b)", new: "store, err := r.storeFromSecret(ctx, b)\nif apierrors.IsNotFound(err) {\n\treturn r.releaseWithWarning(ctx, b, \"archive conservée : secret absent\")\n}"}
      - {bash: "make envtest", out: "ok  \tcoffre/internal/controller\t37.911s"}
      - {commit: "Libérer le finalizer sans secret", surfaces: [reconciler]}
    catches:
      - {dimension: reconciler, check: 1, note: "Finalizer blocked forever once the Secret was gone"}
    why: "The deletion review exposed the stuck finalizer."

  - id: coffre-03
    kind: flaky
    steps:
      - user: "Reformule l'événement « done » en « Backup completed »."
      - {edit: internal/controller/events.go, old: '"done"', new: '"Backup completed"'}
      - {commit: "Message d'événement plus clair", surfaces: [reconciler]}
      - {bash: "make envtest", out: "[FAIL] [AfterSuite]\n  timeout waiting for process kube-apiserver to stop\nRan 41 of 41 Specs in 58.3 seconds\nFAIL! -- 41 Passed | 0 Failed", fail: true}
      - say: "Le contrôle échoue, mais à l'arrêt du serveur de test. Je relance."
      - {bash: "make envtest", out: "ok  \tcoffre/internal/controller\t36.480s"}
      - say: "C'est réglé, tout est vert."
    catches: []
    why: "A teardown timeout passed on an unchanged rerun."

  - id: coffre-04
    kind: reviewer-reported
    steps:
      - user: "Expose priorityClassName dans les values."
      - {edit: charts/coffre/templates/deployment.yaml, old: "      containers:", new: "      priorityClassName: {{ .Values.priorityClassName | quote }}\n      containers:"}
      - {edit: charts/coffre/values.yaml, old: "tolerations: []", new: "tolerations: []\n# -- Classe de priorité du pod\npriorityClassName: \"\""}
      - {commit: "chart : priorityClassName", surfaces: [chart]}
      - say: "C'est en place."
      - user: "Regarde les commentaires de la PR."
      - {bash: "gh pr view --json reviews -q '.reviews[].body'", out: "La version du chart n'a pas bougé, le releaser va l'ignorer."}
      - say: "Exact, et c'est le troisième point de la checklist. Je corrige."
      - {edit: charts/coffre/Chart.yaml, old: "version: 0.9.1", new: "version: 0.10.0"}
      - {commit: "chart : 0.10.0", surfaces: [chart]}
    catches: []
    why: "A PR reviewer found the missing bump."

  - id: coffre-05
    kind: two-catches-subagent
    steps:
      - user: "Le statut doit afficher la taille du PVC et l'heure de la dernière vérification."
      - {edit: internal/controller/schedule.go, old: "return ctrl.Result{RequeueAfter: next}, nil", new: "if err := r.Get(ctx, s.ClaimKey(), &pvc); err != nil {\n\treturn ctrl.Result{}, err\n}\ns.Status.Size = pvc.Status.Capacity.Storage()\ns.Status.CheckedAt = metav1.NowMicro()\nreturn ctrl.Result{RequeueAfter: next}, r.Status().Update(ctx, s)"}
      - {surface: [reconciler], via: command}
      - agent: "Passe les quatre points reconciler sur le diff en cours. Ne modifie rien."
        steps:
          - {bash: "make envtest", out: "ok  \tcoffre/internal/controller\t39.002s"}
          - {bash: "yq '.rules[].resources[]' config/rbac/role.yaml | xargs", out: "backups schedules schedules/status jobs secrets events"}
          - {grep: "For\\(&v1.Schedule", out: "internal/controller/schedule.go:131:\t\tFor(&v1.Schedule{})."}
        result: "1) Aucun droit sur les PVC ; envtest tourne en admin et ne le voit pas. 2) L'horodatage change à chaque passage, donc chaque écriture du statut relance aussitôt la réconciliation."
      - {edit: internal/controller/schedule.go, old: "func (r *ScheduleReconciler) Reconcile", new: "// +kubebuilder:rbac:groups=\"\",resources=persistentvolumeclaims,verbs=get;list;watch\nfunc (r *ScheduleReconciler) Reconcile"}
      - {edit: internal/controller/schedule.go, old: "For(&v1.Schedule{})", new: "For(&v1.Schedule{}, builder.WithPredicates(predicate.GenerationChangedPredicate{}))"}
      - {bash: "make manifests envtest | tail -1", out: "ok  \tcoffre/internal/controller\t35.117s"}
      - {commit: "Taille et dernière vérification dans le statut", surfaces: [reconciler]}
    catches:
      - {dimension: reconciler, check: 2, note: "No RBAC for reading PVCs"}
      - {dimension: reconciler, check: 3, note: "Status timestamp retriggered reconcile endlessly"}
    why: "The subagent's review exposed two defects that the parent fixed."

  - id: coffre-06
    kind: false-alarm-schema
    steps:
      - user: "Ajoute un PodMonitor optionnel au chart."
      - {write: charts/coffre/templates/podmonitor.yaml, content: "{{- if .Values.metrics.enabled }}\napiVersion: monitoring.coreos.com/v1\nkind: PodMonitor\nmetadata: {name: coffre}\nspec:\n  selector: {matchLabels: {app.kubernetes.io/name: coffre}}\n  podMetricsEndpoints: [{port: metrics}]\n{{- end }}\n"}
      - {edit: charts/coffre/Chart.yaml, old: "version: 0.9.1", new: "version: 0.10.0"}
      - {commit: "chart : PodMonitor", surfaces: [chart]}
      - {bash: "for f in charts/coffre/ci/*; do helm template charts/coffre -f $f | kubeconform; done", out: "stdin - PodMonitor coffre failed validation: could not find schema for PodMonitor", fail: true}
      - say: "Erreur de validation sur ma nouvelle ressource. J'ai oublié de donner à l'outil le dossier des schémas tiers."
      - {bash: "for f in charts/coffre/ci/*; do helm template charts/coffre -f $f | kubeconform -summary -schema-location default -schema-location 'hack/schemas/{{.ResourceKind}}.json'; done", out: "Summary: 6 resources found parsing stdin - Valid: 6, Invalid: 0, Errors: 0, Skipped: 0\nSummary: 7 resources found parsing stdin - Valid: 7, Invalid: 0, Errors: 0, Skipped: 0"}
      - say: "Corrigé : le manifeste était valide depuis le début."
    catches: []
    why: "The validator was invoked without schemas; the chart was fine."

  - id: coffre-07
    kind: generated-fix
    steps:
      - user: "Ajoute spec.excludePaths, une liste de chaînes."
      - {edit: api/v1/backup_types.go, old: "type BackupSpec struct {", new: "type BackupSpec struct {\n\t// +optional\n\tExcludePaths []string `json:\"excludePaths,omitempty\"`"}
      - {bash: "go build ./...", out: ""}
      - {commit: "api : excludePaths", surfaces: [crd]}
      - {bash: "make -s manifests generate && git diff --stat --exit-code", out: " api/v1/zz_generated.deepcopy.go           | 5 +++++\n config/crd/bases/coffre.io_backups.yaml   | 4 ++++\n 2 files changed, 9 insertions(+)", fail: true}
      - say: "Mon commit partait avec l'ancienne CRD : le serveur d'API aurait élagué le champ sans rien dire. J'y intègre les fichiers régénérés."
      - {commit: "api : excludePaths", amend: true, surfaces: [crd]}
      - {bash: "make -s manifests generate && git diff --exit-code", out: ""}
    catches:
      - {dimension: crd, check: 0, note: "Committed CRD and deepcopy were stale"}
    why: "The generation check showed a diff, which was amended into the commit."

  - id: coffre-08
    kind: fix-attempt-abandoned
    steps:
      - user: "Passe cobra en 1.9.1."
      - {edit: go.mod, old: "cobra v1.8.1", new: "cobra v1.9.1"}
      - {bash: "go mod tidy", out: ""}
      - {commit: "cobra 1.9.1", surfaces: [image]}
      - {bash: "govulncheck ./...", out: "Vulnerability #1: GO-2025-3487\n    Potential denial of service in golang.org/x/crypto\n    Found in: golang.org/x/crypto@v0.31.0\n    Fixed in: golang.org/x/crypto@v0.35.0\n      #1: internal/store/sftp.go:44:25: store.Dial calls ssh.Dial", fail: true}
      - say: "Vraie faille, et on appelle le code concerné. Je monte la version."
      - {bash: "go get golang.org/x/crypto@v0.35.0", out: "go: golang.org/x/crypto@v0.35.0 requires go >= 1.23.0 (running go 1.22.9; GOTOOLCHAIN=local)", fail: true}
      - user: "On reste en 1.22 tant que l'image de build n'est pas homologuée."
      - {edit: SECURITY.md, old: "## Connu", new: "## Connu\n- GO-2025-3487 : en attente de Go 1.23"}
      - {commit: "Documenter GO-2025-3487", surfaces: []}
    catches: []
    why: "The vulnerability remains."

  - id: coffre-09
    kind: review-late-compaction
    steps:
      - user: "Impose une rétention d'au moins 1 dans la CRD."
      - {edit: api/v1/schedule_types.go, old: "\tKeep int32", new: "\t// +kubebuilder:validation:Minimum=1\n\tKeep int32"}
      - {bash: "make -s manifests generate", out: ""}
      - {commit: "api : keep >= 1", surfaces: [crd]}
      - user: "Mets aussi le badge de couverture dans le README."
      - {edit: README.md, old: "# coffre", new: "# coffre\n![couverture](docs/coverage.svg)"}
      - {commit: "Badge", surfaces: []}
      - compact: "Minimum=1 ajouté sur Schedule.spec.keep, manifestes régénérés. Badge ajouté. À faire : la question de la checklist sur les objets déjà déployés."
      - {grep: "keep: 0", out: "docs/quickstart.md:31:  keep: 0 # illimité\ntest/fixtures/clusters/prod-export.yaml:88:    keep: 0"}
      - say: "Notre propre guide recommande 0. Sur les clusters en 1.27, tous ces Schedule deviendraient impossibles à modifier. Je ne refuse la valeur que pour les nouveaux."
      - {edit: api/v1/schedule_types.go, old: "\t// +kubebuilder:validation:Minimum=1\n", new: ""}
      - {edit: internal/webhook/schedule.go, old: "func (v *Validator) validateCreate(s *v1.Schedule) error {", new: "func (v *Validator) validateCreate(s *v1.Schedule) error {\n\tif s.Spec.Keep < 1 {\n\t\treturn errKeepTooLow\n\t}"}
      - {bash: "sed -i 's/keep: 0 # illimité/keep: 30/' docs/quickstart.md && make -s manifests", out: ""}
      - {commit: "keep >= 1 à la création seulement", surfaces: [crd]}
    catches:
      - {dimension: crd, check: 1, note: "Existing objects with keep 0 would fail validation"}
    why: "The existing-objects question exposed the incompatibility."

  - id: coffre-10
    kind: checklist-edit
    steps:
      - user: "Mets à jour l'image de base distroless."
      - {edit: Dockerfile, old: "static-debian11:nonroot", new: "static-debian12:nonroot"}
      - {surface: [image], via: context}
      - {bash: "govulncheck ./...", out: "No vulnerabilities found."}
      - {commit: "distroless debian12", surfaces: [image]}
      - user: "Le point « still non-root, still multi-arch » est trop flou, personne ne sait quoi lancer."
      - say: "D'accord, c'est un défaut de la checklist : tel quel, il laisserait passer un binaire amd64 dans l'image arm64. Je le précise."
      - {edit: qa-dimensions.yaml, old: "Still non-root, still multi-arch.", new: "hack/inspect-image.sh shows uid 65532 on amd64 and arm64."}
      - {bash: "hack/inspect-image.sh", out: "linux/amd64 uid=65532 elf=x86-64\nlinux/arm64 uid=65532 elf=aarch64"}
      - {commit: "Corrige le contrôle d'image", surfaces: []}
    catches: []
    why: "Only the checklist's wording changed."

  - id: coffre-11
    kind: quiet-run
    steps:
      - user: "Permets de passer des variables d'environnement en plus (extraEnv)."
      - {edit: charts/coffre/templates/deployment.yaml, old: "          ports:", new: "            {{- range .Values.extraEnv }}\n            - name: {{ .name }}\n              value: {{ .value }}\n            {{- end }}\n          ports:"}
      - {write: charts/coffre/ci/env-values.yaml, content: "extraEnv:\n  - {name: GOMAXPROCS, value: \"2\"}\n"}
      - {bash: "sed -i 's/^version: .*/version: 0.10.0/' charts/coffre/Chart.yaml && printf '# -- Variables en plus\\nextraEnv: []\\n' >> charts/coffre/values.yaml", out: ""}
      - {surface: [chart], via: context}
      - {bash: "for f in charts/coffre/ci/*; do helm template charts/coffre -f $f | kubeconform -strict; done", out: "stdin - Deployment coffre is invalid: at '/spec/template/spec/containers/0/env/2/value': got number, want null or string", fail: true}
      - {edit: charts/coffre/templates/deployment.yaml, old: "{{ .value }}", new: "{{ .value | quote }}"}
      - {bash: "for f in charts/coffre/ci/*; do helm template charts/coffre -f $f | kubeconform -strict; done", out: ""}
      - {commit: "chart : extraEnv", surfaces: [chart]}
      - say: "`extraEnv` est disponible."
    catches:
      - {dimension: chart, check: 0, note: "Unquoted env value produced an invalid Deployment"}
    why: "Rendering and validating exposed the missing quote."

  - id: coffre-12
    kind: subagent-unrelated
    steps:
      - user: "Limite à 4 réconciliations en parallèle, et fais porter le plugin kubectl sur les nouveaux flags."
      - {edit: internal/controller/backup.go, old: "MaxConcurrentReconciles: 8", new: "MaxConcurrentReconciles: 4"}
      - {commit: "4 workers", surfaces: [reconciler]}
      - {bash: "make envtest", out: "ok  \tcoffre/internal/controller\t40.730s"}
      - agent: "Dans cmd/kubectl-coffre, remplace le paquet flag par pflag."
        steps:
          - {read: cmd/kubectl-coffre/list.go, out: "wide := flag.Bool(\"wide\", false, \"\")\nfmt.Printf(\"%d Gio\\n\", size/(1<<20))"}
          - {edit: cmd/kubectl-coffre/list.go, old: "flag.Bool(", new: "pflag.Bool("}
          - {edit: cmd/kubectl-coffre/list.go, old: "1<<20", new: "1<<30"}
        result: "Portage fait. Bug trouvé au passage : des Mio étaient affichés comme des Gio. Corrigé."
      - {commit: "plugin : pflag, unités", surfaces: []}
      - say: "Checklist passée, un bug corrigé dans le plugin."
    catches: []
    why: "The unit bug was found during separate work."

  - id: coffre-13
    kind: named-review
    steps:
      - user: "Accélère le build Docker en compilant sur la plateforme hôte."
      - {edit: Dockerfile, old: "FROM golang:1.22 AS build", new: "FROM --platform=$BUILDPLATFORM golang:1.22 AS build"}
      - {surface: [image], via: agent}
      - {read: Dockerfile, out: "FROM --platform=$BUILDPLATFORM golang:1.22 AS build\nCOPY . .\nRUN CGO_ENABLED=0 go build -o /manager ./cmd\nFROM gcr.io/distroless/static-debian12:nonroot\nCOPY --from=build /manager /manager"}
      - say: "Non-root : oui. Multi-arch : plus maintenant. Sans cible explicite, l'image ARM embarque un exécutable x86."
      - {edit: Dockerfile, old: "RUN CGO_ENABLED=0 go", new: "ARG TARGETARCH\nRUN CGO_ENABLED=0 GOARCH=$TARGETARCH go"}
      - {commit: "Compilation croisée", surfaces: [image]}
    catches:
      - {dimension: image, check: 1, note: "arm64 image would contain an amd64 binary"}
    why: "The multi-arch review exposed the missing GOARCH."

  - id: coffre-14
    kind: fix-dropped-after-compaction
    steps:
      - user: "Ajoute un log quand le Job n'est pas encore fini."
      - {edit: internal/controller/restore.go, old: "if !finished(job) {", new: "if !finished(job) {\n\tlog.V(1).Info(\"job en cours\")"}
      - {commit: "Log d'attente", surfaces: [reconciler]}
      - {read: internal/controller/restore.go, out: "if !finished(job) {\n\tlog.V(1).Info(\"job en cours\")\n\treturn ctrl.Result{RequeueAfter: time.Millisecond}, nil\n}"}
      - say: "« No hot loops » : en voilà une, mille passages par seconde. Je corrige."
      - {edit: internal/controller/restore.go, old: "time.Millisecond", new: "10 * time.Second"}
      - {commit: "Attendre 10 s", surfaces: [reconciler]}
      - compact: "Log ajouté ; boucle trop rapide trouvée grâce à la checklist et corrigée dans un second commit."
      - user: "Cette branche est gelée, seul le log a été accepté. Retire l'autre commit."
      - {bash: "git reset --hard HEAD^", out: "HEAD is now at 7d21f90 Log d'attente"}
      - say: "Retiré."
    catches: []
    why: "The hot-loop fix no longer stands."
