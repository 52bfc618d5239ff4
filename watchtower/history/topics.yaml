# What the starter checklist can propose. A topic is proposed only where its files exist.
#
#   files     globs of files
#   folders   globs of folders, which count when they hold source code
#   about     a pattern that one in five of a folder's source files must match, for `folders`
#   words     a source file or folder counts when its name has one of these words
#   also      more `files`, for a repository where one of `when` matches a file
#   named     a pattern that the path of a file must have, to count for `files`
#   holding   globs of `files` that count only if their `text` matches a pattern
#   owners    tools that each own some of the topic's files; each gets its own dimension and check
#   unless    globs of files that are never evidence for the topic
#   prose     documents count as its files; for other topics they never do
#   checks    in order of preference; `when` keeps a check only if one of its globs matches a file

migrations:
  severity: high
  named: '/(?:[VUvm]?\d|[0-9a-f]{12}_|Version\d)[^/]*(?:/[^/]+)?$|\.(?:sql|prisma)$|\b(?:schema|migrations)\.\w+$'
  files:
    - "**/{migrations,Migrations}/"
    - "**/db/{migrate,migration,changelog}/"
    - "**/{migrations,schema}.{go,rs,sql}"
    - "**/db/schema.ts"
    - "*.sql"
  owners:
    - name: django
      when: ["**/manage.py"]
      files: ["**/migrations/*.py"]
      holding: {files: ["**/models.py", "**/models/**/*.py"], text: 'models\.(?:Model|\w+Field)\b'}
      check: "Run `manage.py makemigrations --check`: models and migrations agree."
    - name: alembic
      when: ["**/alembic.ini", "**/alembic/env.py"]
      files: ["**/{alembic,migrations}/versions/"]
      holding: {files: ["**/{models,tables}.py", "**/{models,orm}/**/*.py"], text: '__tablename__|mapped_column\(|\bColumn\(|table=True'}
      check: "Run `alembic upgrade head`, then `alembic check`: models and migrations agree."
    - name: prisma
      when: ["*.prisma"]
      files: ["*.prisma", "**/prisma/migrations/"]
      check: "Run `prisma migrate dev`: it finds no drift and writes no new migration."
    - name: rails
      when: ["**/bin/rails"]
      files: ["**/db/migrate/", "**/db/{schema.rb,structure.sql}"]
      check: "Run `bin/rails db:migrate:redo` and commit the schema file."
    - name: laravel
      when: ["**/artisan"]
      files: ["**/database/migrations/"]
      check: "Run `php artisan migrate`, then `migrate:rollback`."
    - name: sql
      when: ["*.down.sql"]
      files: ["*.{up,down}.sql"]
      check: "Apply the `.up.sql` file and then its `.down.sql`: both run, and the schema is as before."
  checks:
    - {tag: review, check: "Existing rows survive: a new required column has a default or a backfill."}
    - {tag: review, check: "The release now running still works against the new schema."}
    - {tag: review, when: ["**/{migrations,Migrations,migrate,migration,alembic}/", "**/migrations.*"], check: "No migration that has already shipped is edited or reordered."}

auth:
  severity: high
  words: [auth, authn, authz, authenticate, authentication, authenticator, authorization, authorize,
          oauth, oauth2, oidc, saml, sso, jwt, webauthn, login, signin, password, passwords,
          permission, permissions, rbac, acl, csrf, credential, credentials, security]
  files: ["**/app/{policies,Policies}/", "**/{*sessions_controller.rb,SessionController.*,SessionsController.*}"]
  also: [{when: ["**/manage.py"], files: ["**/accounts/{backends,forms,middleware,views}.py"]}]
  unless: ["*.{tsx,jsx,vue,svelte}", ".github/", "**/{migrations,migrate,alembic}/", "**/static/"]
  checks:
    - {tag: run, check: "Try missing, expired and someone else's credentials: each is refused."}
    - {tag: review, check: "An error while checking access denies it."}
    - {tag: review, check: "No token, password or session id reaches a log, a URL or an error message."}

api:
  severity: moderate
  folders: ["**/{api,apis,routes,routers,controllers,Controllers,endpoints,resolvers,graphql}/"]
  about: '(?i)\bhttp(?!s?://)|\b(req|request|res|params)[.\[]|(?-i:Response)|\broute|grpc|graphql|(application|action|api)_?controller|controllerbase'
  files:
    - "**/{openapi,swagger}.{yaml,yml,json}"
    - "*.{proto,graphql,graphqls,thrift}"
    - "**/*Controller.{java,kt,cs,php}"
    - "**/*.controller.{ts,js}"
    - "**/routes.{py,go,rb,ts,js}"
  also: [{when: ["**/manage.py"], files: ["**/{api,urls,views,serializers}.py"]}]
  unless: ["*.{tsx,jsx,vue,svelte}", "**/app/{assets,javascript}/", "{frontend,client,ui,www}/**/api/"]
  checks:
    - {tag: review, check: "No route, field or status code that a client relies on is removed or changes meaning."}
    - {tag: run, check: "Call the changed endpoint with missing and malformed input: the error says what is wrong."}
    - {tag: review, when: ["*.proto"], check: "No protobuf field number is changed or reused; removed ones are reserved."}
    - {tag: review, when: ["**/{openapi,swagger}.{yaml,yml,json}"], check: "The OpenAPI description and the code changed together."}

public-interface:
  severity: moderate
  files: ["include/**/*.{h,hpp}", "**/src/lib.rs", "src/*/__init__.py", "{,types/}index.d.ts"]
  checks:
    - {tag: review, check: "No exported name or signature is removed or changed without a deprecation."}
    - {tag: review, check: "Anything newly exported is meant to be public, and is documented."}

command-line:
  severity: moderate
  folders: [cmd/, "**/cli/", "**/flags/"]
  files: ["**/{cli,flags,args}.{py,go,rs}"]
  checks:
    - {tag: review, check: "Existing flags, exit codes and output that scripts parse are unchanged."}
    - {tag: run, check: "Read `--help` for the changed command: it matches the behaviour."}

dependencies:
  severity: moderate
  files:
    - "**/{package.json,package-lock.json,pnpm-lock.yaml,yarn.lock,bun.lock,bun.lockb,deno.lock}"
    - "**/{pyproject.toml,setup.py,requirements*.txt,uv.lock,poetry.lock,Pipfile,Pipfile.lock}"
    - "**/{go.mod,go.sum,Cargo.toml,Cargo.lock,Gemfile,Gemfile.lock,*.gemspec,composer.json,composer.lock}"
    - "**/{pom.xml,build.gradle,build.gradle.kts,libs.versions.toml,build.sbt,*.csproj,Directory.Packages.props}"
    - "**/{mix.exs,mix.lock,pubspec.yaml,pubspec.lock,Package.swift,Package.resolved,Podfile,vcpkg.json,conanfile.*}"
    - "{.gitmodules,requirements/}"
  checks:
    - {tag: run, when: ["**/go.mod"], check: "Run `go mod tidy`: it changes nothing."}
    - {tag: run, when: ["**/Cargo.lock"], check: "Run `cargo check --locked`: the lock file is current."}
    - {tag: run, when: ["**/package-lock.json"], check: "Run `npm ci`: the lock file is current."}
    - {tag: run, when: ["**/pnpm-lock.yaml"], check: "Run `pnpm install --frozen-lockfile`: the lock file is current."}
    - {tag: run, when: ["**/yarn.lock"], check: "Run `yarn install`: the lock file does not change."}
    - {tag: run, when: ["**/bun.lock*"], check: "Run `bun install --frozen-lockfile`: the lock file is current."}
    - {tag: run, when: ["**/uv.lock"], check: "Run `uv lock --check`: the lock file is current."}
    - {tag: run, when: ["**/poetry.lock"], check: "Run `poetry check --lock`: the lock file is current."}
    - {tag: run, when: ["**/Gemfile.lock"], check: "Run `bundle install`: the lock file does not change."}
    - {tag: run, when: ["**/composer.lock"], check: "Run `composer validate`: the lock file is current."}
    - {tag: review, check: "Read the release notes of each major upgrade for breaking changes."}
    - {tag: review, check: "A new dependency is maintained, and its licence fits this project."}

ci:
  severity: moderate
  files:
    - "{.github/workflows,.github/actions,.circleci,.buildkite,.forgejo/workflows,.woodpecker,.ci,ci}/"
    - "{.gitlab-ci.yml,.travis.yml,.drone.yml,azure-pipelines.yml,bitbucket-pipelines.yml,Jenkinsfile}"
  checks:
    - {tag: run, when: [".github/workflows/"], check: "Run `actionlint` on the changed workflows."}
    - {tag: review, check: "A failing test still fails the build: no step is skipped or allowed to fail."}
    - {tag: review, check: "Code from a fork cannot read a secret or use a token that can write."}

infrastructure:
  severity: moderate
  files:
    - "**/{terraform,k8s,kubernetes,helm,ansible}/"
    - "{infra,infrastructure,deploy,deployment,deployments,charts,packaging}/"
    - "*.{tf,tfvars,bicep}"
    - "**/{Dockerfile,Dockerfile.*,*.Dockerfile,Containerfile}"
    - "**/{docker-compose*,compose,compose.*}.{yml,yaml}"
    - "**/{fly.toml,vercel.json,netlify.toml,wrangler.toml,serverless.yml,Procfile,nginx.conf}"
  unless: [.devcontainer/]
  checks:
    - {tag: run, when: ["*.tf"], check: "Read `terraform plan`: nothing that holds data is destroyed or replaced."}
    - {tag: run, when: ["**/Chart.yaml"], check: "Run `helm template` and compare the manifests with the last ones."}
    - {tag: run, when: ["**/{Dockerfile,Dockerfile.*,*.Dockerfile,Containerfile}"], check: "Build the image and start it."}
    - {tag: review, check: "A new setting has a default, or a value in every environment."}
    - {tag: review, check: "No secret is committed, and no port is newly open to the public."}

ui:
  severity: info
  files: ["*.{tsx,jsx,vue,svelte,astro,css,scss,less,erb,haml,slim,cshtml,razor,twig,heex,blade.php}", "**/{templates,template}/**/*.html"]
  checks:
    - {tag: run, check: "Open the changed screen at phone width, and with empty and very long data."}
    - {tag: review, check: "Every new control has a label and works from the keyboard."}

docs:
  severity: info
  prose: true
  files: ["{doc,docs}/", "README*", "{GUIDE,FAQ,INSTALL,USAGE}.md"]
  checks:
    - {tag: run, check: "Run each changed command or example exactly as written."}
    - {tag: review, check: "Changed links and anchors lead somewhere."}
