import pytest

pytest.register_assert_rewrite("tests.clients", "tests.browser.phone")
