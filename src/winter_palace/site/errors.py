"""Why a site could not be built."""

from winter_palace.rules import WinterPalaceError


class SiteError(WinterPalaceError):
    """The build has stopped, and any site that was in the folder is as it was."""
