"""Words each remedy for someone who has a page, and no command line."""

from emu.errors import Note, Remedy

REMEDIES = {
    Remedy.TRY_A_ROM: "try opening a ROM of your own",
    Remedy.GIVE_THE_RIGHT_ROM: "the page needs",
    Remedy.KEEP_LOWER_CASE: "tick Lower case to keep it",
    Remedy.ADD_A_DISK: "you can insert one under Disk",
    Remedy.ADD_A_DRIVE: "put a disk in the drive",
    Remedy.USE_A_DISK: "put a disk in the drive",
    Remedy.FILL_DRIVE_2: "the page has only one drive",
    Remedy.ADD_A_PRINTER: "the page has none",
    Remedy.NAME_A_PROGRAM: "under Disk you can run one of its Applesoft programs",
    Remedy.SEE_THE_CATALOG: "CATALOG lists",
    Remedy.OPEN_AS_A_DISK: "give the file a disk's ending, such as .dsk or .po, and open it again",
    Remedy.CHECK_THE_LISTING: "the editor marks all such damage",
}


def for_the_page(*pieces: str | Exception) -> str:
    return Note(*pieces).worded(REMEDIES)
