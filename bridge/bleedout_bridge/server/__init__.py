"""The network side: connections, access, the page and the odds worker."""
