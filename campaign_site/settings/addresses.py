"""Where the site listens, what players call it, and what follows from HTTPS."""

from urllib.parse import urlsplit

from campaign_site.health.environment import given, number

PORT = int(number("PORT"))
HOST = given("REGENCY_HOST") or "127.0.0.1"
PUBLIC_URL = given("REGENCY_URL").rstrip("/")
SITE_URL = PUBLIC_URL or f"http://127.0.0.1:{PORT}"
_site = urlsplit(SITE_URL)
ALLOWED_HOSTS = [_site.hostname or "", "127.0.0.1", "localhost", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
if _site.scheme == "https":
    # Neither server speaks TLS, so https means one reverse proxy in front.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    ALLAUTH_TRUSTED_PROXY_COUNT = 1
    SECURE_SSL_REDIRECT = True
    # A monitor on the same machine does not come through the proxy.
    SECURE_REDIRECT_EXEMPT = [r"^health/$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, would bind a club's other sites too.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
