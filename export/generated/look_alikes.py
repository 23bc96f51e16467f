"""Tables whose codes and amounts look alike and stand anywhere, so that only the header tells them apart."""

from dataclasses import replace
from random import Random

from . import cells
from .business import Business, Column, restyle
from .columns import GROUPS, MEASURES, NAMES, Kind

_THINGS = """Customer Client Order Invoice Employee Product Item Store Branch Supplier Vendor Account Ticket Policy
    Claim Member Patient Student Project Contract Batch Shipment Vehicle Asset User Transaction Receipt Booking Job
    Part Site Device Case Card Loan Meter Route Course Team Room Parcel Lot Voucher Agent Dealer Flight""".split()
_AS_A_CODE = "{} ID|{} Id|{}ID|{}_id|{} no|{} No.|{} #|{} number|{} Num|{} nr|{} code|{} key|{} ref|ID {}".split("|")
_AS_A_COUNT = "No. of {}s|Number of {}s|# of {}s|# {}s|{} count|Total {}s|Num {}s|{}s|New {}s".split("|")
_CODES = """ID|Ref|Code|ZIP|ZIP code|Zip|Postcode|Postal code|Post code|PLZ|CP|CEP|PIN|Pincode|FIPS|Phone|Telephone|Tel|
    Mobile|Fax|Extension|Area code|SKU|EAN|UPC|GTIN|ISBN|Barcode|Serial|SSN|EIN|VAT number|Tax ID|IBAN|Sort code|
    Routing number|Cost centre|Cost center|Profit centre|GL account|Account|Invoice|PO|NAICS|SIC|HS code|IMEI|Badge|
    Tracking|Licence|Registration|Kundennummer|Artikelnummer|Matricule|Código"""


def look_alikes(rng: Random) -> Business:
    count = rng.choice([3, 4, 5, 8, 12, 30, 100])
    kinds = rng.sample(GROUPS + NAMES, rng.choice([0, 1, 1, 2])) + [
        _numeric(rng) for _ in range(rng.choice([1, 1, 2, 3]))
    ]
    if rng.random() < 0.3:
        rng.shuffle(kinds)
    columns = [Column(kind, rng.choice(kind.names.split("|")).strip(), kind.make(rng, count)) for kind in kinds]
    restyle(rng, columns)
    return Business(rng.choice(["", "Sheet1", "export"]), columns)


def _numeric(rng: Random) -> Kind:
    thing, draw = rng.choice(_THINGS), rng.random()
    if draw < 0.5:
        numbers = cells.digits(rng.choice([2, 3, 3, 4, 5, 5, 6, 8, 10]))
        names = _CODES if draw < 0.27 else rng.choice(_AS_A_CODE).format(thing)
        return Kind(names, cells.repeating(numbers, 20) if rng.random() < 0.3 else numbers)
    numbers = cells.digits(rng.randint(1, 6))
    if draw < 0.62:
        return Kind(rng.choice(_AS_A_COUNT).format(thing), numbers, 0, "Count", "SUM")
    kind = rng.choice(MEASURES[:40] + MEASURES)
    return replace(kind, make=numbers) if kind.aggregation == "SUM" else kind
