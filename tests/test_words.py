import pytest

from watchtower.words import content_stems, split_words, stem


@pytest.mark.parametrize(
    "forms",
    [
        "Migration migrations migrate migrated migrating",
        "query queries queried",
        "log logs logged logging",
        "cache caches cached caching",
        "status statuses",
        "Café cafe\u0301 cafe",
    ],
)
def test_the_forms_of_a_word_share_a_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


def test_identifiers_and_unspaced_scripts_are_taken_apart():
    assert split_words("parseHTTPBody max_size") == ["parse", "HTTP", "Body", "max", "size"]
    assert split_words("APIの既定値") == ["API", "既定", "定値"]


def test_stop_words_and_numbers_say_nothing_of_the_subject():
    assert content_stems("All of the 12 rows") == {"row"}
