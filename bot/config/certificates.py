import ssl

import certifi


def trusted() -> ssl.SSLContext:
    """Trusts the system's authorities, or SSL_CERT_FILE's, and certifi's too, since some systems give Python none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    # Python 3.13 turns this on, and so refuses a private authority as a plain `openssl req -x509` makes it.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context
