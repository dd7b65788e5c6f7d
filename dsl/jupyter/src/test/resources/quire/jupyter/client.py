"""Talks to the kernel as a notebook does. KernelTest runs it in an empty folder."""

import base64
import os
import pathlib
import re
import unittest

from jupyter_client.manager import start_new_kernel

WAIT = 120


class Kernel(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        pathlib.Path("sales.csv").write_text("store,qty\nnorth,2\n<b>$x$&</b>,3\nnorth,4\n")
        cls.manager, cls.client = start_new_kernel(kernel_name="quire", startup_timeout=WAIT)
        reply = cls.client.execute_interactive('var sales = read("sales.csv")', timeout=WAIT)
        assert reply["content"]["status"] == "ok", reply

    @classmethod
    def tearDownClass(cls):
        process = cls.manager.provisioner.process
        cls.client.shutdown()
        try:
            assert process.wait(WAIT) == 0
        finally:
            cls.client.stop_channels()
            cls.manager.shutdown_kernel(now=True)

    def cell(self, code, status="ok", on=lambda kind, content: None):
        """Returns the outputs of a cell, each as its kind and content."""
        outputs = []

        def take(message):
            if message["msg_type"] not in ("status", "execute_input"):
                outputs.append((message["msg_type"], message["content"]))
                on(*outputs[-1])

        reply = self.client.execute_interactive(code, output_hook=take, timeout=WAIT)
        self.assertEqual(reply["content"]["status"], status, outputs)
        return outputs

    def result(self, code, form="text/plain"):
        kind, content = self.cell(code)[-1]
        self.assertEqual(kind, "execute_result")
        return content["data"][form]

    def error(self, code, **more):
        return self.cell(code, "error", **more)[-1][1]["evalue"]

    def test_cell_text_stays_text(self):
        html = self.result('sales.rename("qty", "<i>")', "text/html")
        self.assertIn("<td>&lt;b&gt;$x$&amp;&lt;/b&gt;</td>", html)
        self.assertIn("mathjax_ignore", html)
        self.assertIn("3 rows, 2 columns", html)
        self.assertNotIn("<i>", html)

    def test_only_the_rows_shown_are_computed(self):
        html = self.result(
            """var calls = new java.util.concurrent.atomic.AtomicInteger();
            var many = Frame.ofColumn("n", DataType.INT, Series.of(50_000_000, i -> { calls.incrementAndGet(); return i; }));
            many.filter(col("n").mod(2).eq(0))""",
            "text/html",
        )
        self.assertIn("The first 20 of more rows", html)
        self.assertIn("The first 20 of 50,000,000 rows", self.result("many"))
        self.assertLess(int(self.result("calls.get()")), 500_000)

    def test_outputs_come_in_order(self):
        outputs = self.cell(
            'System.out.print("é"); 1 + 1\n2 + 2;\ndisplay(Chart.bar(sales, "store", "qty"));\nsales\n  .size();'
        )
        kinds = [kind for kind, _ in outputs]
        self.assertEqual(kinds, ["stream", "display_data", "display_data", "execute_result"])
        self.assertEqual(outputs[0][1]["text"], "é")
        self.assertEqual(outputs[1][1]["data"]["text/plain"], "2")
        self.assertEqual(base64.b64decode(outputs[2][1]["data"]["image/png"])[:4], b"\x89PNG")
        self.assertEqual(outputs[3][1]["data"]["text/plain"], "3")

    def test_no_printed_line_is_lost(self):
        outputs = self.cell("for (int i = 0; i < 50_000; i++) System.out.println(i);")
        lines = "".join(content["text"] for _, content in outputs).split()
        self.assertEqual(lines, [str(i) for i in range(50_000)])

    def test_sql_sees_frames_and_keeps_results(self):
        self.cell("%%sql\ncreate view north as from sales where store = 'north'")
        self.assertIn(">6<", self.result("%%sql total\nselect sum(qty) as qty from north", "text/html"))
        self.assertEqual(self.result('total.get(0).getLong("qty")'), "6")
        self.assertIn("line 3, column 6", self.error("%%sql\nselect 1\nfrom sails"))
        self.assertIn("There is no %%time", self.error("%%time\n1"))

    def test_the_manuals_cells(self):
        page = pathlib.Path(os.environ["QUIRE_ROOT"], "docs/notebooks.md").read_text()
        cells = re.findall(r"(?s)```sql\n(.*?)```", page)
        self.assertTrue(cells)
        for cell in cells:
            self.assertIn("<td>north</td>", self.result(cell, "text/html"))

    def test_a_failure_skips_the_cells_behind_it(self):
        sent = [self.client.execute(code) for code in ('int a;\nsales.select("qyt")', "int b;", "int c;")]
        replies = [self.client.get_shell_msg(timeout=WAIT) for _ in sent]
        self.assertEqual([r["content"]["status"] for r in replies], ["error", "aborted", "aborted"])
        self.assertRegex(replies[0]["content"]["evalue"], "^Line 2: .*'qty'")
        self.assertIn("cannot find symbol", self.error("b"))

    def test_long_work_shows_progress_and_can_be_interrupted(self):
        def interrupt(kind, content):
            if kind == "display_data" and "<progress" in content["data"]["text/html"]:
                self.manager.interrupt_kernel()

        outputs = self.cell(
            "%%sql\nselect sum(sin(sqrt(range))) from range(2000000000)", "error", on=interrupt
        )
        self.assertEqual(outputs[-2][1]["data"], {"text/plain": "", "text/html": ""})
        self.assertIn("nterrupted", outputs[-1][1]["evalue"])
        self.assertEqual(self.result("sales.size()"), "3")

    def test_code_that_ignores_interrupts_is_left_behind(self):
        message = self.error(
            '{ System.out.println("now"); new java.util.concurrent.Semaphore(0).acquireUninterruptibly(); }',
            on=lambda kind, _: kind == "stream" and self.manager.interrupt_kernel(),
        )
        self.assertIn("ignores interrupts", message)

    def test_completion_counts_code_points(self):
        for code, expected in (
            ('// 😀\nsales.sort("st', "store"),
            ('read("sa', "sales.csv"),
            ("sales.leftJ", "leftJoin("),
            ("%%sql\nfrom sales where qt", "qty"),
        ):
            found = self.client.complete(code, reply=True, timeout=WAIT)["content"]
            self.assertIn(expected, found["matches"])
            self.assertTrue(expected.startswith(code[found["cursor_start"] : found["cursor_end"]]))

    def test_help(self):
        found = self.client.inspect('sales.groupBy("', reply=True, timeout=WAIT)["content"]
        self.assertRegex(found["data"]["text/plain"], r"(?s)Frame\.groupBy\(.*From the manual")
        self.assertIn("Frame.leftJoin(", self.result("leftJoin?"))


unittest.main()
