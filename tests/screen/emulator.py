"""A terminal emulator: pyte, with what it lacks of an xterm."""

import pyte

DIM, STRIKETHROUGH, SECOND_SCREEN = 2, 9, 1049


class Screen(pyte.Screen):
    """Adds the xterm controls that ncurses uses and pyte lacks. Dim text is kept as
    struck through, which wend never draws."""

    last = " "

    def draw(self, data):
        self.last = data[-1:] or self.last
        super().draw(data)

    def reset_mode(self, *modes, **options):
        if modes == (SECOND_SCREEN,):
            self.erase_in_display(2)
        super().reset_mode(*modes, **options)

    def repeat(self, count=1, **_):
        super().draw(self.last * count)

    def scroll(self, count, edge, step):
        row = self.cursor.y
        self.cursor.y = (self.margins or (0, self.lines - 1))[edge]
        for _ in range(count or 1):
            step()
        self.cursor.y = row

    def scroll_up(self, count=1, **_):
        self.scroll(count, 1, self.index)

    def scroll_down(self, count=1, **_):
        self.scroll(count, 0, self.reverse_index)

    def delete_lines(self, count=1, **_):
        for row in range(self.lines):  # pyte moves only the rows that have been touched
            self.buffer[row] = self.buffer[row]
        super().delete_lines(count)

    def select_graphic_rendition(self, *codes, **_):
        if not {38, 48} & set(codes):
            codes = [STRIKETHROUGH if code == DIM else code for code in codes]
        super().select_graphic_rendition(*codes)


class Stream(pyte.ByteStream):
    csi = {**pyte.ByteStream.csi, "b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    events = pyte.ByteStream.events | {"repeat", "scroll_up", "scroll_down"}
