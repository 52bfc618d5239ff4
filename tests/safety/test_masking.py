"""Every secret here is invented, and put together at run time so that scanners pass this file."""

import random
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from watchtower.masking import MASK, mask_secrets, masked_line


def invented(length, alphabet=string.ascii_letters + string.digits):
    return "".join(random.Random(length).choices(alphabet, k=length))


HEX = invented(32, "0123456789abcdef")
PASSWORD = "Made" + "4up7"

PLACES = [
    "DB_PASS={} make",
    "export PGPASSWORD='{}'",
    "ENCRYPTION_KEY={}",
    "GITHUB_TOKEN={}",
    "aws_secret_access_key = {}",
    "password: {}",
    "spring.datasource.password={}",
    '"apiKey": "{}"',
    '{{\\"password\\":\\"{}\\"}}',
    "'secret' => '{}',",
    'token := "{}"',
    'const PASSWORD: &str = "{}";',
    'os.environ["API_TOKEN"] = "{}"',
    'setenv("DB_PASSWORD", "{}")',
    "- name: DB_PASSWORD\n  value: {}",
    "<password>{}</password>",
    '<add key="ApiKey" value="{}"/>',
    "Server=db;Password={};Encrypt=true",
    "https://example.com/?access_token={}&page=2",
    "//registry.example.com/:_authToken={}",
    "X-Api-Key: {}",
    "Authorization: token {}",
    "Cookie: {}",
    "postgres://app:{}@db/x",
    "redis://:{}@cache:6379",
    "app:{}@tcp(db:3306)/x",
    "https://hooks.slack.com/services/{}",
    "app --password {} --verbose",
    "app --client-secret={}",
    "keytool -storepass {}",
    "mysql -uroot -p{} shop",
    "curl -sS -u admin:{} https://example.com",
    "docker login -u me -p {}",
    "echo {} | docker login --password-stdin",
    "sshpass -p '{}' ssh host",
    "redis-cli -h cache -a {}",
    "sqlcmd -U sa -P {}",
    "htpasswd -bc users me {}",
    "openssl rsa -passin pass:{}",
    "aws configure set aws_secret_access_key {}",
    "CREATE USER app IDENTIFIED BY '{}';",
    "ALTER ROLE app WITH PASSWORD '{}';",
    "machine example.com login me password {}",
    "vault login {}",
    "gh secret set NAME --body {}",
    "app --token {}",
    'requests.get(url, auth=("admin", "{}"))',
    'user.setPassword("{}")',
    "**Password**: {}",
    "password: |\n  {}",
    "?next=%2Fx%3Fpassword%3D{}%26a",
    "The password is {}, I think.",
]

CODE = [
    "tokens: Vec<u32>",
    "token: expired",
    "token = next(lexer)",
    "max_tokens=4096",
    "password: Option<String>,",
    "password: str = Field()",
    "password: SecretString",
    "connect(user=user, password=password)",
    "login(password=args.password)",
    "self.api_key = api_key",
    'api_key = os.environ["API_KEY"]',
    "password: ${{ secrets.DB_PASSWORD }}",
    "PGPASSWORD=$DB_PASSWORD psql",
    "postgres://app:${PASSWORD}@db/x",
    "http://localhost:8080/users/@me",
    "if password == expected:",
    "password: must be at least 8 characters",
    "--password PASSWORD",
    "--password-file secrets.txt",
    'fields = ["password", "email"]',
    'token_type = "bearer"',
    'key = "user_id2"',
    "sorted(rows, key=sha256)",
    "Basic validation ran",
    "12 passed, pass: true",
    "mkdir -p build && docker run -p 80:80 -u 1000:1000 mysql",
    "CONSTRAINT pk_customer_order_lines",
    "npm_package_config_port_number",
    "PWD=/home/me/project",
    f"commit {invented(40, '0123456789abcdef')}",
    f"integrity sha512-{invented(86)}==",
    "src/main/java/com/example/OAuth2ClientV2Factory",
]


@pytest.mark.parametrize("place", PLACES)
def test_a_secret_is_masked_wherever_it_stands(place):
    secret = f"id={PASSWORD}" if place.startswith("Cookie") else PASSWORD
    assert mask_secrets(place.format(secret)) == place.format(MASK)


@pytest.mark.parametrize(
    ("place", "secret"),
    [
        ("key {} here", "sk-ant-" + invented(24)),
        ("{}", "AKIA" + "A" * 16),
        ("{}", "ghp_" + "x" * 36),
        ("line\\n{}", "ghp_" + "x" * 36),
        ("\\u001b[1m{}", "ghp_" + "x" * 36),
        ("{}", "dapi" + HEX),
        ("{}", "-----BEGIN RSA PRIVATE" + " KEY-----\nabc"),
        ("{}", ".".join(["eyJ" + invented(12), invented(14), invented(9)])),
        ("an unknown kind: {}", invented(40)),
        ("https://{}@example.com/1", HEX),
        ("Authorization: Bearer {}", HEX),
        ("?key={}", HEX),
        ('"apiKey": "{}"', "two words"),
        ('password: "{}"', 'a\\"b9c'),
        ("token={}", "madeup22"),
        ("password: {}", "Made" + "UpWords"),
        ("postgres://app:{}@db/x", "ab/c9"),
        ("postgres://app:{}@db/x", "ab@c9"),
        ("PGPASSWORD={} psql", "ab&c9"),
    ],
)
def test_a_secret_is_masked_whatever_its_shape(place, secret):
    assert mask_secrets(place.format(secret)) == place.format(MASK)


def test_terminal_codes_hide_nothing():
    assert masked_line(f"\x1b[1mghp_\x1b[0m{'x' * 36}\n\x1b[31mpassword\x1b[m={PASSWORD}") == (
        f"{MASK} password={MASK}"
    )


@pytest.mark.parametrize("text", CODE)
def test_ordinary_code_is_left_alone(text):
    assert mask_secrets(text) == text


@given(st.lists(st.sampled_from([place.format(PASSWORD) for place in PLACES] + CODE), max_size=4))
def test_masking_twice_changes_nothing_more(lines):
    once = mask_secrets("\n".join(lines))
    assert mask_secrets(once) == once
