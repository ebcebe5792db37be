from native import Layer, Native, number, reference


class Rectangle(Layer):
    width, height, color_index = number(4, 1), number(5, 1), number(6, 0)
    pixel_shader = reference("_shader")

    def __init__(self, *, pixel_shader, width, height, x=0, y=0, color_index=0):
        # A board's keeps two areas and a table of functions as well.
        Native.__init__(self, 32)
        self.pixel_shader, self.color_index = pixel_shader, color_index
        self.width, self.height, self.location = width, height, (x, y)

    @property
    def location(self):
        return self.x, self.y

    @location.setter
    def location(self, point):
        self.x, self.y = point
