"""The places in the ROM where the engine looks up from running it. All are known from watching it run."""

RESET_VECTOR = 0xFFFC
BRK_VECTOR = 0xFFFE

RUN = 0xD912
STATEMENT = 0xD805  # a statement is about to begin, and the zero page says which
THEN_TAKEN = 0xD9E1  # the text pointer is at what follows the THEN
ERROR_MESSAGE = 0xD419
BREAK_MESSAGE = 0xD431  # an error passes here too
PROMPT_RETURN = 0xD43C
APPLESOFT_OUTPUT = 0xDB5C  # A holds a character that FLASH has not yet altered
CHARACTER_OUTPUT = 0xFDED  # (COUT)
PRINTING_A_STRING = 0xDB4B  # the return address while a string is printed, from STRING_POINTER plus Y

KEY_WAIT_HAS_READ = 0xFD24  # in the Monitor's wait for a key (KEYIN), just after its read
READING_A_LINE = b"\x77\xfd"  # the return address that is on the stack while the line editor wants a key
RAISING_CASE, CASE_RAISED = 0xFD82, 0xFD84  # in the line editor, with the key in A and the length in X
WAIT_LOOP = range(0xE797, 0xE79F)  # of the WAIT statement
WAIT_HAS_READ = 0xE799

# These read the keyboard on their own account, not the program's.
CTRL_C_CHECK = range(0xD858, 0xD863)
CTRL_S_CHECK = range(0xFB78, 0xFB97)
