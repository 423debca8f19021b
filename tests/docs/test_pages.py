import pytest

from tests.docs.pages import Block, blocks_of, shows

PAGE = """
<!-- file: a.txt -->
```text
Text
```

1. In a list:

   <!-- exits with 1 -->
   ```sh
   false
   ```

<!-- not run: needs a cluster -->
```sh
kubectl apply
```

```python
print(1)
```

<!-- output -->
```text
1
```

```json
{}
```
"""


def test_marks_decide_what_is_run():
    saved, failing, printing = blocks_of(PAGE)
    assert (saved.file, failing.code, failing.status, printing.output.code) == ("a.txt", "false\n", 1, "1\n")


@pytest.mark.parametrize(
    "page", ["```bash\nls\n```", "<!-- not run -->\n```sh\nls\n```", "<!-- output -->\n```\n1\n```"]
)
def test_a_slip_cannot_switch_an_example_off(page):
    with pytest.raises(AssertionError, match="line"):
        blocks_of(page)


@pytest.mark.parametrize(
    ("language", "shown", "real", "is_shown"),
    [
        ("text", "bank … 0.81", "1 | bank | river | 0.86", True),
        ("text", "bank 0.81", "bank 0.95", False),
        ("text", "c0/1.0", "c0/1", True),
        ("text", "river bank", "bank river", False),
        ("text", "3 errors", "4 errors", False),
        ("json", '{"a": [{"b": 6.0}], "id": "…"}', '{"a": [{"b": 6.2, "c": 1}, {}], "id": 7}', True),
        ("json", '{"a": [1, 2]}', '{"a": [1]}', False),
        ("json", '{"a": null}', '{"b": null}', False),
    ],
)
def test_output_is_compared_with_room_for_drift(language, shown, real, is_shown):
    assert shows(Block(1, language, shown), real) is is_shown
