"""All the page's tests again, in Firefox."""

import unittest

import preview_page_editing_test
import preview_page_test


class Viewing(preview_page_test.Viewing):
    browser_name = "firefox"


class Editing(preview_page_editing_test.Editing):
    browser_name = "firefox"


if __name__ == "__main__":
    unittest.main()
