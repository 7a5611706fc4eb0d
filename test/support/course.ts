// A small course project, with tests in several forms.

export const rightProgram = {
  "sums.py": "from unit import ONE # solved\ndef twice(n): return 2 * n * ONE\n",
  "echo.py": "print(input().upper()) # solved\n",
  "save.py": "import sys # solved\nopen('out.txt', 'w').write(sys.argv[1] + '\\n')\nsys.exit('saved')\n",
};

export const courseTests = {
  "unit.py": "ONE = 1\n",
  "test-sums-01.py": "import sums\nprint(sums.twice(2))\n",
  "test-sums-01.out": "4\n",
  "test-sums-02_invis.py": "import sums\nprint(sums.twice(4711))\n",
  "test-sums-02_invis.out": "9422\n",
  "test-echo-01.stdin": "hello\n",
  "test-echo-01.out": "HELLO\n",
  "save.run": "python3 save.py word\n",
  "save.out": "",
  "save.rc": "1\n",
  "save.err": "saved\n",
  "save.writes/out.txt": "word\n",
  "test_sums.py": `import unittest, sums
class T(unittest.TestCase):
    def test_open(self):
        self.assertEqual(sums.twice(1), 2)
    def test_secret(self):
        self.assertEqual(sums.twice(4711), 9422)
`,
};
