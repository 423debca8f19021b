import pytest

from tests.docs.pages import blocks_of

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


@pytest.mark.parametrize(("mark", "width"), [("output", 1), ("output, scale 1 to 7", 6)])
def test_an_output_has_the_scale_that_its_mark_names(mark, width):
    [block] = blocks_of(f"```sh\nls\n```\n\n<!-- {mark} -->\n```text\n0.5\n```")
    assert block.output.scale == width


@pytest.mark.parametrize(
    "page", ["```bash\nls\n```", "<!-- not run -->\n```sh\nls\n```", "<!-- output -->\n```\n1\n```"]
)
def test_a_mistyped_mark_cannot_switch_an_example_off(page):
    with pytest.raises(AssertionError, match="line"):
        blocks_of(page)
