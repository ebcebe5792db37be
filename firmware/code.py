from karel import *

menu()
