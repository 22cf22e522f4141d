import pytest

from sns_site.tables.addresses import lan_addresses, reachable_hosts

OTHERS = [
    ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
    ("Hyper-V Virtual Ethernet Adapter", "172.28.16.1"),
    ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.80.1"),
    ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"),
    ("TAP-Windows Adapter V9", "192.168.255.6"),
    ("WireGuard Tunnel", "192.168.178.201"),
    ("bridge100", "192.168.64.1"),
    ("vnic0", "10.211.55.2"),
    ("utun4", "100.101.102.103"),
    ("docker0", "172.17.0.1"),
    ("tailscale0", "100.101.102.103"),
    ("unheard-of0", "192.168.99.1"),
]


@pytest.mark.parametrize(
    "real",
    [
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.178.23"),
        ("Realtek PCIe GbE Family Controller", "10.0.0.17"),
        ("en0", "172.20.10.2"),
        ("wlp3s0", "141.20.1.77"),
    ],
)
def test_the_real_network_comes_first(plug_in, real):
    for other in OTHERS:
        plug_in(("lo", "127.0.0.1"), other, real)
        assert lan_addresses() == [real[1], other[1]]


def test_a_real_network_that_hyper_v_has_taken_over_comes_first(plug_in):
    plug_in(*OTHERS[:2], ("Hyper-V Virtual Ethernet Adapter #2", "10.0.0.17"))
    assert lan_addresses()[0] == "10.0.0.17"


def test_without_a_network_the_address_is_localhost(plug_in):
    plug_in(("lo", "127.0.0.1"), ("en0", "169.254.3.4"), ("en1", ("fe80::1", 0, 1)))
    assert reachable_hosts("0.0.0.0") == ["localhost"]
