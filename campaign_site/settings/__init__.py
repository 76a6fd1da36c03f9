"""Settings. With no environment at all they make the one-process site; see docs/hosting.md."""

# First, since it checks the environment that the others read.
from campaign_site.settings.folders import *

# isort: split
from campaign_site.settings.accounts import *
from campaign_site.settings.addresses import *
from campaign_site.settings.apps import *
from campaign_site.settings.database import *
from campaign_site.settings.mail import *
from campaign_site.settings.pages import *
from campaign_site.settings.static import *
from campaign_site.settings.work import *
