from bpe.ui import layout

layout.head("")
