"""The kinds of column that business tables have, with the tags that each deserves."""

from dataclasses import dataclass

from . import cells
from .cells import Maker, number, one_of, repeating


@dataclass(frozen=True)
class Kind:
    """`names` are synonyms, separated by bars. `appeal` is how likely an analyst is to chart it or group by it."""

    names: str
    make: Maker
    appeal: float = 0
    measure_type: str | None = None
    aggregation: str | None = None
    dimension_type: str | None = None
    # Measures of one family are comparable.
    family: str | None = None


def _measures(
    names: str, make: Maker, measure_type: str, aggregation: str, appeal: float, family: str = ""
) -> list[Kind]:
    """Kinds are separated by semicolons."""
    return [
        Kind(own.strip(), make, appeal, measure_type, aggregation, None, family or None) for own in names.split(";")
    ]


def _dimensions(names: str, make: Maker, appeal: float = 0, dimension_type: str | None = None) -> list[Kind]:
    return [Kind(own.strip(), make, appeal, dimension_type=dimension_type) for own in names.split(";")]


COMPANY = cells.named("Ltd.|Inc.|GmbH|& Sons|Group|Tools|Foods|Logistics|Paper Company|Systems")
_AMOUNT = number(20, 900, (0, 0, 2), (1, 1, 10, 100, 5000))
_PRICE = number(1, 60, (0, 2, 2), (0.2, 1, 1, 10))
_SHARE = number(0.01, 0.9, (2, 3), (0.1, 0.4, 1))

NAMES = [
    *_dimensions("Customer|Client|Customer name|Account name; Supplier|Vendor|Vendor name|Supplier name;"
                 "Company|Firm|Company name|Organisation", COMPANY, 2, "organization.organization"),
    *_dimensions("Employee|Name|Full name|Staff member; Student|Pupil|Student name; Patient|Patient name;"
                 "Sales rep|Salesperson|Agent", cells.person, 2, "people.person"),
    *_dimensions("Product|Item|Product name|Article|Item name; Part|Component|Part name", cells.product, 2),
    *_dimensions("Branch|Store|Shop|Office; Town|City|Place", cells.named(), 2, "location.location"),
    *_dimensions("Site|Depot|Warehouse|Facility", cells.named("Depot|Works|Park|Yard"), 2, "location.location"),
    *_dimensions("Project|Project name; Campaign|Campaign name", cells.named("rollout|launch|upgrade|study"), 2),
]  # fmt: skip

_ID_NAMES = (
    "Order no|Order ID|Order number|Order; Invoice|Invoice no|Invoice #|Invoice number; ID|Id|Record ID|Ref|Reference;"
    "Customer ID|Client no|Cust ID|Customer number; Employee ID|Emp no|Staff number|Badge;"
    "Ticket|Ticket no|Case number;"
    "SKU|Item code|Product ID|Item no|Product code; Account|Account no|Account number|GL account;"
    "Store ID|Shop no|Branch code|Store number; Part no|Part number|Serial number; PO|PO number|Transaction ID"
)
IDS = [*_dimensions(_ID_NAMES, cells.serial), *_dimensions(_ID_NAMES, cells.code)]

GROUPS = [
    *_dimensions("Region|Sales region|Territory|Area",
                 one_of("North|South|East|West|Central", "EMEA|APAC|Americas"), 4),
    *_dimensions("Category|Product category|Product line|Group",
                 one_of("Furniture|Lighting|Tools|Food|Clothing|Toys", "Hardware|Software|Services"), 4),
    *_dimensions("Department|Dept|Team|Division", one_of("Sales|Finance|HR|IT|Marketing|Operations|Legal"), 4),
    *_dimensions("Segment|Customer type|Tier", one_of("Consumer|Corporate|Government", "Gold|Silver|Bronze"), 3),
    *_dimensions("Channel|Sales channel|Source", one_of("Online|Retail|Wholesale|Phone|Partner"), 3),
    *_dimensions("Status|State|Stage", one_of("Open|Closed|Pending|Cancelled", "Active|Inactive"), 2),
    *_dimensions("Priority|Urgency; Risk|Risk level", one_of("High|Medium|Low"), 2),
    *_dimensions("Terms|Payment terms", one_of("Net 15|Net 30|Net 45|Net 60|Prepaid"), 1),
    *_dimensions("Zone|Band; Class|Grade", one_of("A|B|C|D", "1|2|3|4"), 2),
    *_dimensions("Country|Nation|Origin|Country of origin; Destination|Ship to country",
                 one_of("Brazil|Canada|China|Egypt|Germany|India|Italy|Mexico|Poland|Spain"), 3, "location.country"),
    *_dimensions("Manager|Owner|Account manager; Approver|Approved by", repeating(cells.person), 2, "people.person"),
    *_dimensions("Carrier|Shipper|Courier; Brand|Make|Manufacturer", repeating(cells.named()), 3),
    *_dimensions("Billing city|Bill to city; Shipping city|Ship to city", repeating(cells.named()), 2,
                 "location.citytown"),
    *_dimensions("Active|Is active; Paid|Is paid; Returned|Return flag", one_of("Yes|No", "0|1", "TRUE|FALSE"), 1),
]  # fmt: skip

PERIODS = [
    *_dimensions("Year|Fiscal year|FY|Yr", cells.years, 3),
    *_dimensions("Quarter|Qtr", one_of("Q1|Q2|Q3|Q4", "1|2|3|4"), 3),
    *_dimensions("Month|Period", one_of("Jan|Feb|Mar|Apr|May|Jun", "1|2|3|4|5|6|7|8|9|10|11|12"), 3),
    *_dimensions("Week|Week no|Wk", repeating(number(1, 52)), 2),
    *_dimensions("Date|Order date|Day|Invoice date", cells.dates, 3),
]

DETAILS = [
    *_dimensions("ZIP|ZIP code|Postcode|Postal code|PLZ", cells.digits(5)),
    *_dimensions("ZIP|Zip code|Post code|Postal code; Cost centre|Cost center|CC", repeating(cells.digits(5), 20)),
    *_dimensions("Phone|Telephone|Mobile; Barcode|EAN|UPC; Tax ID|VAT number", cells.digits(10)),
    *_dimensions("Area code|Dialling code; Room|Room no; Extension|Ext; Route|Flight no", cells.digits(3)),
    *_dimensions("Phone|Contact number; Fax|Fax number", cells.phone),
    *_dimensions("Email|E-mail|Email address", cells.email),
    *_dimensions("Code|Short code|Abbreviation; Bin|Shelf|Bin location", cells.letters),
    *_dimensions("Start date|Hired|Since; Due date|Deadline; Ship date|Shipped on", cells.dates, 1),
    *_dimensions("Founded|Year founded|Established; Model year|Built", number(1950, 2025)),
    *_dimensions(_ID_NAMES, repeating(cells.serial, 20), 1),
    *_dimensions(_ID_NAMES, cells.code),
]

MEASURES = [
    *_measures("Revenue|Sales|Turnover|Net sales; Amount|Total|Order value|Line total",
               _AMOUNT, "Money", "SUM", 5, "sum"),
    *_measures("Cost|Total cost|Expenses|COGS|Spend; Profit|Gross profit|Earnings; Budget|Plan|Target; Actual|Actuals;"
               "Tax|VAT|Tax amount; Freight|Shipping cost; Balance|Outstanding; Bonus|Commission",
               _AMOUNT, "Money", "SUM", 3, "sum"),
    *_measures("Price|Unit price|List price|Price each; Unit cost|Cost per unit|Cost each; Rate|Hourly rate|Tariff;"
               "Average order value|Avg spend|Revenue per customer; Sale price|Retail price|MSRP",
               _PRICE, "Money", "AVERAGE", 2, "price"),
    *_measures("Salary|Annual pay|Base salary; Median income|Income per capita", number(20, 150, (0,), (1000,)),
               "Money", "AVERAGE", 3),
    *_measures("Qty|Quantity|Units|Units sold|Pieces; Orders|Order count|Number of orders; Stock|On hand|Inventory;"
               "Visits|Visitors|Sessions; Headcount|Employees|Staff; Returns|Units returned; Clicks|Impressions;"
               "Seats|Capacity|Parking spaces; Calls|Tickets closed|Complaints",
               number(1, 20, (0,), (0.5, 1, 10, 10, 300)), "Count", "SUM", 3),
    *_measures("Margin|Margin %|Gross margin; Discount|Discount %|Discount rate; Conversion rate|Conversion|CTR;"
               "Growth|Growth rate|YoY change; Churn|Churn rate|Attrition; Tax rate|VAT rate; Utilisation|Occupancy;"
               "Defect rate|Error rate|Refund rate; Interest rate|APR|Yield; On-time %|Pass rate|Percent complete",
               _SHARE, "Ratio", "AVERAGE", 2),
    *_measures("Rating|Stars|Satisfaction|Review score", number(1, 5, (0, 1)), "Score", "AVERAGE", 2),
    *_measures("Score|Test score|Mark; NPS|Index", number(20, 100), "Score", "AVERAGE", 2),
    *_measures("Rank|Ranking|Position", number(1, 30), "Rank", "AVERAGE", 1),
    *_measures("Age|Age (years); Tenure|Years of service; Lead time|Lead time days|Days to ship",
               number(2, 65), "Duration", "AVERAGE", 1),
    *_measures("Hours|Hours worked|Time spent; Overtime|Overtime hours; Downtime min|Minutes",
               number(1, 60, (0, 1)), "Duration", "SUM", 3),
    *_measures("Weight|Weight kg|Mass (kg)|Weight g|Tonnes", number(1, 90, (0, 1), (0.1, 1, 10)), "Mass", "SUM", 2),
    *_measures("Distance|Distance km|Miles|Mileage", number(5, 900), "Length", "SUM", 2),
    *_measures("Height|Height cm; Width|Width mm; Depth|Depth (m)", number(5, 200), "Length", "AVERAGE", 1, "size"),
    *_measures("Floor area|Area m2|Sq ft|Hectares", number(50, 5000), "Area", "SUM", 2),
    *_measures("Volume|Litres|Volume m3|Gallons", number(1, 900, (0, 1)), "Volume", "SUM", 2),
    *_measures("Energy|kWh|Consumption (kWh)|Calories", number(50, 9000), "Energy", "SUM", 2),
    *_measures("Power|Power kW|Watts|Horsepower", number(5, 400), "Power", "AVERAGE", 1),
    *_measures("Temperature|Temp °C|Temp (F)", number(-5, 90, (0, 1)), "Temperature", "AVERAGE", 2),
    *_measures("Pressure|Pressure (bar)|PSI|hPa", number(1, 120, (0, 1), (1, 10)), "Pressure", "AVERAGE", 1),
    *_measures("Speed|Speed km/h|MPH", number(10, 130), "Speed", "AVERAGE", 1),
    *_measures("Size MB|File size|Storage (GB)|Bytes", number(1, 900, (0, 1)), "Data size", "SUM", 1),
    *_measures("Frequency|RPM|Clock (MHz)", number(50, 4000), "Frequency", "AVERAGE", 1),
    *_measures("Latitude|Lat; Longitude|Lon|Lng", number(-80, 80, (4,)), "Angle", "AVERAGE", 0),
    *_measures("Exchange rate|FX rate; Factor|Multiplier|Coefficient", number(0.5, 3, (2, 3)), "Factor", "AVERAGE", 1),
]  # fmt: skip
