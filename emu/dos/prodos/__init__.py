"""What is different when drive 1 has a ProDOS disk: the commands of BASIC.SYSTEM, and how it spots them."""

from emu.dos.prodos.commands import ProdosCommands
from emu.dos.prodos.hooks import ProdosHooks

__all__ = ["ProdosCommands", "ProdosHooks"]
