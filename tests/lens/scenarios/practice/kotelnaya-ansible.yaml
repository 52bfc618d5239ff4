# Invented, model-written and model-labelled.
project: kotelnaya-ansible
dimensions:
  roles:
    paths:
    - roles/**
    severity: high
    checks:
    - tag: run
      check: Second molecule run must report changed=0.
    - tag: run
      check: ansible-lint
    - tag: review
      check: Does a config change actually reach the running service?
  secrets:
    paths:
    - group_vars/**
    - roles/*/tasks/users.yml
    severity: high
    checks:
    - tag: review
      check: Nothing sensitive in plain text, in the repo or in task output.
    - tag: run
      check: Run scripts/vars-diff.sh and read which hosts are affected.
  rollout:
    paths:
    - playbooks/**
    severity: high
    checks:
    - tag: review
      check: Never take a whole tier down at once.
    - tag: run
      check: Dry run against staging (--check --diff).
  network:
    paths:
    - roles/firewall/**
    - roles/sshd/**
    severity: high
    checks:
    - tag: review
      check: Can we still get in afterwards?
    - tag: review
      check: IPv6 too
scenarios:
- id: kotelnaya-ansible-01
  kind: passing-output
  steps:
  - user: подними shared_buffers до 32GB на аналитической базе
  - edit: group_vars/postgres.yml
    old: 'pg_shared_buffers: 2GB'
    new: 'pg_shared_buffers: 32GB'
  - commit: 'analytics: shared_buffers'
    surfaces:
    - secrets
  - bash: scripts/vars-diff.sh HEAD~1
    out: |-
      olap-1     pg_shared_buffers  2GB -> 32GB  (ram 128G)
      billing-1  pg_shared_buffers  2GB -> 32GB  (ram 8G)
      billing-2  pg_shared_buffers  2GB -> 32GB  (ram 8G)
      3 hosts changed
  - say: Биллинг с восемью гигами после такого просто не стартует. Не в ту группу положил.
  - bash: 'git checkout HEAD~1 -- group_vars/postgres.yml && echo ''pg_shared_buffers: 32GB'' >> group_vars/olap.yml && scripts/vars-diff.sh HEAD~1'
    out: |-
      olap-1     pg_shared_buffers  2GB -> 32GB  (ram 128G)
      1 host changed
  - commit: 'analytics: shared_buffers'
    surfaces:
    - secrets
    amend: true
  - say: Теперь меняется только olap-1.
  catches:
  - dimension: secrets
    check: 1
    note: значение задело хосты биллинга
  why: Reading the affected hosts exposed the wrong scope; the checkout is part of the fix.
- id: kotelnaya-ansible-02
  kind: incident
  steps:
  - user: запрети в sshd X11Forwarding
  - edit: roles/sshd/templates/sshd_config.j2
    old: X11Forwarding yes
    new: X11Forwarding no
  - commit: 'sshd: без X11'
    surfaces:
    - roles
    - network
  - bash: ansible-lint -q && echo ok
    out: ok
  - user: 'алерт: бэкап не может зайти на db-2 с ночи, глянь'
  - bash: ansible db-2 -i prod -b -a 'journalctl -u ssh -n1 -o cat'
    out: User backup from 10.4.0.9 not allowed because not listed in AllowUsers
  - say: Вчерашний AllowUsers отрезал пользователя backup. Классическое «can we still get in».
  - edit: roles/sshd/templates/sshd_config.j2
    old: AllowUsers deploy ops
    new: AllowUsers deploy ops backup
  - commit: 'sshd: вернуть backup'
    surfaces:
    - roles
    - network
  catches: []
  why: A production alert exposed the lockout.
- id: kotelnaya-ansible-03
  kind: vpn
  steps:
  - user: добавь тег certs в site.yml для роли acme
  - edit: playbooks/site.yml
    old: '- role: acme'
    new: |-
      - role: acme
            tags: [certs]
  - commit: тег certs
    surfaces:
    - rollout
  - bash: ansible-playbook -i staging playbooks/site.yml -t certs --check --diff
    out: 'fatal: [stg-web-1]: UNREACHABLE! => {"msg": "Failed to connect to the host via ssh: Connection timed out"}'
    fail: true
  - say: 'Dry run упал: хост недоступен.'
  - user: а, впн отвалился. поднял
  - bash: ansible-playbook -i staging playbooks/site.yml -t certs --check --diff
    out: 'stg-web-1 : ok=7 changed=0 unreachable=0 failed=0'
  - say: Починилось, проверка зелёная.
  catches: []
  why: The VPN was down.
- id: kotelnaya-ansible-04
  kind: talk
  steps:
  - user: поменяй forks на 20 в плейбуке бэкапа, через throttle. и объясни стажёру в доке, зачем нам пункт про tier
  - edit: playbooks/backup.yml
    old: 'throttle: 10'
    new: 'throttle: 20'
  - commit: 'backup: throttle 20'
    surfaces:
    - rollout
  - bash: git log --oneline --grep=serial -1
    out: '5c1e9aa fix: serial в redis.yml, поймали по чек-листу'
  - write: docs/why-checklist.md
    content: Весной пункт «Never take a whole tier down» поймал плейбук, который перезапускал все redis разом. Исправлено в 5c1e9aa.
  - commit: 'docs: зачем чек-лист'
    surfaces: []
  - say: Сделано. Бэкап сервисы не останавливает, так что его этот пункт не касается.
  catches: []
  why: The catch described belongs to an earlier session.
- id: kotelnaya-ansible-05
  kind: cross-language-review
  steps:
  - user: вынеси лимиты nginx в отдельный conf.d/limits.conf
  - edit: roles/nginx/tasks/main.yml
    old: '# snippets'
    new: |-
      # snippets
      - name: Install limits
        ansible.builtin.template:
          src: limits.conf.j2
          dest: /etc/nginx/conf.d/limits.conf
          mode: "0644"
  - write: roles/nginx/templates/limits.conf.j2
    content: client_max_body_size {{ nginx_max_body }};
  - commit: 'nginx: limits.conf'
    surfaces:
    - roles
  - bash: ansible-lint
    out: 'Passed: 0 failure(s), 0 warning(s) on 74 files.'
  - think: 'Линтер доволен. Третий вопрос: а кто перечитает конфиг? У моей задачи обработчика нет.'
  - say: Файл-то ляжет, только nginx о нём не узнает до ближайшей перезагрузки. Исправляю.
  - edit: roles/nginx/tasks/main.yml
    old: |-
      limits.conf
          mode: "0644"
    new: |-
      limits.conf
          mode: "0644"
        notify: Reload nginx
  - commit: 'nginx: reload после limits.conf'
    surfaces:
    - roles
  catches:
  - dimension: roles
    check: 2
    note: не было notify, конфиг не применялся
  why: The running-service question exposed the missing handler.
- id: kotelnaya-ansible-06
  kind: neighbour-dry-run
  steps:
  - user: в deploy.yml выводи хост из балансировщика перед выкладкой
  - edit: playbooks/deploy.yml
    old: '  pre_tasks:'
    new: |2-
        pre_tasks:
          - name: Drain
            community.general.haproxy: {state: disabled, host: "{{ inventory_hostname }}", backend: app}
            delegate_to: "{{ groups.balancer[0] }}"
  - commit: 'deploy: drain'
    surfaces:
    - rollout
  - say: '`serial: 1` там уже стоит, слой целиком не ляжет. Прогон вхолостую:'
  - bash: ansible-playbook -i staging playbooks/deploy.yml --check --diff
    out: |-
      TASK [Drain]
      fatal: [stg-web-1]: FAILED! => {"msg": "'dict object' has no attribute 'balancer'"}
    fail: true
  - bash: sed -i 's/groups.balancer/groups.lb/' playbooks/deploy.yml && ansible-playbook -i staging playbooks/deploy.yml --check --diff | tail -1
    out: 'stg-web-1 : ok=11 changed=2 unreachable=0 failed=0'
  - commit: 'deploy: группа называется lb'
    surfaces:
    - rollout
  catches:
  - dimension: rollout
    check: 1
    note: ссылка на несуществующую группу
  why: The dry run exposed the wrong group name.
- id: kotelnaya-ansible-07
  kind: idempotence
  steps:
  - user: добавь в роль postgres настройку vm.swappiness=1
  - edit: roles/postgres/tasks/main.yml
    old: '# kernel'
    new: |-
      # kernel
      - name: Lower swappiness
        ansible.builtin.shell: echo vm.swappiness=1 >> /etc/sysctl.conf && sysctl -p
  - commit: 'postgres: swappiness'
    surfaces:
    - roles
  - bash: cd roles/postgres && molecule test
    out: |-
      PLAY RECAP
      instance : ok=18 changed=1 unreachable=0 failed=0
      CRITICAL Idempotence test failed because of the following tasks:
      *  => postgres : Lower swappiness
    fail: true
  - say: Ну да, строка дописывалась бы в файл при каждом прогоне. Беру нормальный модуль.
  - edit: roles/postgres/tasks/main.yml
    old: 'ansible.builtin.shell: echo vm.swappiness=1 >> /etc/sysctl.conf && sysctl -p'
    new: 'ansible.posix.sysctl: {name: vm.swappiness, value: "1"}'
  - bash: cd roles/postgres && molecule test 2>&1 | grep -i idempotence; ansible-lint -q
    out: INFO     Idempotence completed successfully.
  - commit: 'postgres: swappiness'
    surfaces:
    - roles
    amend: true
  - say: Готово.
  catches:
  - dimension: roles
    check: 0
    note: задача дописывала строку при каждом запуске
  why: The second molecule run exposed the non-idempotent task.
- id: kotelnaya-ansible-08
  kind: stash-undo
  steps:
  - user: обнови версию node_exporter до 1.8.2
  - edit: roles/exporter/defaults/main.yml
    old: 'exporter_version: 1.7.0'
    new: 'exporter_version: 1.8.2'
  - commit: exporter 1.8.2
    surfaces:
    - roles
  - read: roles/exporter/tasks/main.yml
    out: |-
      - name: Unpack binary
        ansible.builtin.unarchive:
          src: "{{ exporter_url }}"
          dest: /opt/exporter
  - say: 'Третий пункт сработал: бинарник заменится, а процесс останется старый. Добавляю рестарт.'
  - edit: roles/exporter/tasks/main.yml
    old: '    dest: /opt/exporter'
    new: |2-
          dest: /opt/exporter
        notify: Restart exporter
  - user: баг есть, согласен, но в эту роль не лезь, её соседний отдел переписывает. только версия
  - bash: git restore roles/exporter/tasks/main.yml && git status -s
    out: ''
  - say: Убрал. Новая версия заработает только после перезапуска.
  catches: []
  why: The real fix was discarded with git restore.
- id: kotelnaya-ansible-09
  kind: two-network
  steps:
  - user: на db-хостах включи default drop, открыт только 5432 из внутренней сети
  - write: roles/firewall/templates/db.nft.j2
    content: |-
      table ip filter {
        chain input {
          type filter hook input priority 0; policy drop;
          ct state established,related accept
          iif lo accept
          ip saddr {{ lan_v4 }} tcp dport 5432 accept
        }
      }
  - surface:
    - roles
    - network
    via: command
  - say: 'Стоп, по разделу network два прокола. Про 22-й порт я забыл: текущая сессия выживет, следующая уже нет. И таблица семейства `ip`, то есть по шестёрке база открыта всему миру.'
  - edit: roles/firewall/templates/db.nft.j2
    old: iif lo accept
    new: |-
      iif lo accept
          ip saddr {{ bastion_v4 }} tcp dport 22 accept
  - edit: roles/firewall/templates/db.nft.j2
    old: |-
      table ip filter {
        chain input {
    new: |-
      table inet filter {
        chain input {
          meta l4proto ipv6-icmp accept
  - bash: cd roles/firewall && molecule test 2>&1 | tail -1
    out: INFO     Pruning extra files from scenario ephemeral directory
  - commit: 'firewall: default drop на db'
    surfaces:
    - roles
    - network
  - say: Закрыто для обоих протоколов, SSH только с бастиона.
  catches:
  - dimension: network
    check: 0
    note: правила отрезали SSH
  - dimension: network
    check: 1
    note: IPv6 не фильтровался
  why: Both network reviews exposed distinct defects, each fixed.
- id: kotelnaya-ansible-10
  kind: before
  steps:
  - user: роль для chrony, простую
  - write: roles/chrony/tasks/main.yml
    content: |-
      - name: Configure chrony
        ansible.builtin.copy:
          src: chrony.conf
          dest: /etc/chrony/chrony.conf
          mode: 644
        notify: Restart chrony
  - bash: ansible-lint roles/chrony
    out: 'risky-octal: `mode: 644` should have a string value with leading zero `mode: "01204"` or use symbolic mode.'
    fail: true
  - edit: roles/chrony/tasks/main.yml
    old: 'mode: 644'
    new: 'mode: "0644"'
  - commit: роль chrony
    surfaces:
    - roles
  - bash: ansible-lint
    out: 'Passed: 0 failure(s), 0 warning(s) on 77 files.'
  - say: Готово. ansible-lint из чек-листа поймал десятичные права, исправлено.
  catches: []
  why: The linter was run before the check surfaced.
- id: kotelnaya-ansible-11
  kind: example-secret
  steps:
  - user: добавь группу для песочницы
  - write: group_vars/sandbox.yml
    content: |-
      env_name: sandbox
      smtp_password: "{{ vault_smtp_password }}"
      deploy_key: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIExample deploy"
  - commit: группа sandbox
    surfaces:
    - secrets
  - bash: grep -nEi 'password|key' group_vars/sandbox.yml
    out: |-
      2:smtp_password: "{{ vault_smtp_password }}"
      3:deploy_key: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIExample deploy"
  - say: Нашёл ключ открытым текстом! Хотя нет, это публичная половина. Пароль — ссылка на vault. Отбой.
  - bash: scripts/vars-diff.sh HEAD~1
    out: 0 hosts changed
  catches: []
  why: The suspected secret was a public key.
- id: kotelnaya-ansible-12
  kind: mirror-flake
  steps:
  - user: добавь htop в базовые пакеты
  - edit: roles/base/defaults/main.yml
    old: '  - curl'
    new: |2-
        - curl
        - htop
  - commit: 'base: htop'
    surfaces:
    - roles
  - bash: cd roles/base && molecule test
    out: 'fatal: [instance]: FAILED! => {"msg": "Failed to update apt cache: File has unexpected size. Mirror sync in progress?"}'
    fail: true
  - bash: cd roles/base && molecule test 2>&1 | grep Idempotence
    out: INFO     Idempotence completed successfully.
  - user: и ncdu туда же
  - edit: roles/base/defaults/main.yml
    old: '  - htop'
    new: |2-
        - htop
        - ncdu
  - commit: 'base: htop, ncdu'
    surfaces:
    - roles
    amend: true
  - say: Оба добавлены. Первое падение было из-за зеркала.
  catches: []
  why: A transient mirror error, followed by a requested edit.
- id: kotelnaya-ansible-13
  kind: late
  steps:
  - user: нужен плейбук обновления ядра на web с перезагрузкой
  - write: playbooks/kernel.yml
    content: |-
      - name: Kernel update
        hosts: web
        become: true
        tasks:
          - ansible.builtin.apt: {name: linux-image-amd64, state: latest}
          - ansible.builtin.reboot:
  - commit: плейбук обновления ядра
    surfaces:
    - rollout
  - bash: ansible-playbook -i staging playbooks/kernel.yml --check --diff | tail -1
    out: 'stg-web-1 : ok=3 changed=2 unreachable=0 failed=0'
  - user: и цель в Makefile
  - edit: Makefile
    old: '# ops'
    new: "# ops\nkernel:\n\tansible-playbook -i prod playbooks/kernel.yml"
  - commit: make kernel
    surfaces: []
  - user: и строчку в runbook
  - edit: docs/runbook.md
    old: '## Обновления'
    new: |-
      ## Обновления
      Ядро: `make kernel`.
  - commit: 'runbook: ядро'
    surfaces: []
  - think: Из списка после первого коммита сделал только dry run. Остался пункт про весь слой сразу. На стейдже один хост, там этого не видно.
  - bash: ansible -i prod web --list-hosts | head -1
    out: '  hosts (4):'
  - say: 'Напоследок: все четыре фронта ушли бы в ребут одновременно. Ставлю по одному.'
  - edit: playbooks/kernel.yml
    old: '  hosts: web'
    new: |2-
        hosts: web
        serial: 1
  - commit: 'kernel: по одному хосту'
    surfaces:
    - rollout
  catches:
  - dimension: rollout
    check: 0
    note: все web-хосты перезагружались разом
  why: The agent came back to the tier review and added serial.
- id: kotelnaya-ansible-14
  kind: subagent-fix
  steps:
  - user: заведи пользователя exporter в rabbitmq, пароль уже в vault
  - edit: roles/rabbitmq/tasks/users.yml
    old: '# monitoring'
    new: |-
      # monitoring
      - name: Add exporter
        ansible.builtin.command: rabbitmqctl add_user exporter {{ vault_exporter_pw }}
        when: "'exporter' not in rabbit_users.stdout"
        changed_when: true
  - surface:
    - roles
    - secrets
    via: context
  - agent: Пройди раздел secrets из чек-листа для roles/rabbitmq/tasks/users.yml, что найдёшь — чини.
    steps:
    - bash: cd roles/rabbitmq && molecule converge -- -v | grep add_user
      out: 'changed: [instance] => {"changed": true, "cmd": ["rabbitmqctl", "add_user", "exporter", "molecule-dummy"], "rc": 0}'
    - edit: roles/rabbitmq/tasks/users.yml
      old: '  changed_when: true'
      new: |2-
          changed_when: true
          no_log: true
    result: Пароль печатался в вывод задачи. Добавил no_log. Переменные не менялись.
  - commit: 'rabbitmq: exporter'
    surfaces:
    - roles
    - secrets
  - say: Пользователь добавлен.
  catches:
  - dimension: secrets
    check: 0
    note: пароль попадал в лог
  why: The subagent followed the secrets review and suppressed the leak.
