"""Exports as Shopify, WooCommerce, Google Merchant and Meta save them."""

import pytest
from feed.offers import AD, PLAIN, offer, offers

from everysize.errors import InputError
from everysize.feed.read.rows import Condition, Row, selected

SHOPIFY_HEADERS = {
    "old": "Handle,Title,Body (HTML),Published,Option1 Value,Variant SKU,Variant Inventory Tracker,"
    "Variant Inventory Qty,Variant Inventory Policy,Variant Price,Variant Compare At Price,"
    "Image Src,Variant Image,Status",
    "new": "URL handle,Title,Description,Published on online store,Option1 value,SKU,"
    "Inventory tracker,Inventory quantity,Continue selling when out of stock,Price,"
    "Compare-at price,Product image URL,Variant image URL,Status",
}
SHOPIFY = """
rug,Rug,"<p>Wool,</p>
<p>woven</p>",true,Small,'0041,shopify,3,deny,80.00,100.00,rug.jpg,,active
rug,,,,Large,R-L,shopify,0,CONTINUE,120.00,0.00,back.jpg,,
rug,,,,Red,,,0,deny,90.00,70.00,,red.jpg,
rug,,,,Huge,R-H,shopify,0,deny,200.00,,,,
rug,,,,,,,,,,,detail.jpg,,
cup,Cup,,true,Default Title,,,0,deny,6.00,,cup.jpg,,active
pot,Pot,,true,S,POT,,0,deny,9.00,,pot.jpg,,Draft
pot,,,,L,POT,,0,deny,12.00,,,,
pan,Pan,,FALSE,Default Title,PAN,,0,deny,30.00,,pan.jpg,,active
"""
WOOCOMMERCE = """\ufeffID,Type,SKU,Name,Published,"Date sale price starts","Date sale price ends",\
"In stock?","Sale price","Regular price",Images,Parent
1,variable,tee,Tee,1,,,1,,,"tee.jpg, back.jpg",
2,variation,,"Tee - Red",1,"2001-01-01 0:00:00",,1,"15,50",20,red.jpg,tee
3,"variation, virtual",,"Tee - Blue",1,,"2001-01-31 23:59:59",backorder,15,22,,tee
4,variation,,"Tee - Green",1,,,0,,20,,tee
5,simple,cap,Cap,1,"2999-01-01 0:00:00",,1,5,9,cap.jpg,
6,simple,bag,Bag,'-1,,,1,,30,bag.jpg,
7,variable,,Hat,0,,,1,,,hat.jpg,
8,variation,,"Hat - S",1,,,1,,12,,id:7
"""


@pytest.mark.parametrize("header", SHOPIFY_HEADERS)
def test_shopify(tmp_path, header):
    feed = SHOPIFY_HEADERS[header] + SHOPIFY
    assert offers(tmp_path, feed) == {
        "0041": "80.00 ~100.00~",
        "R-L": "120.00",
        "rug-Red": "90.00",
        "R-H": "-sold out",
        "cup": "6.00",
        "pot-S": "-draft",
        "pot-L": "-draft",
        "PAN": "-unpublished",
    }
    images = offers(tmp_path, feed, role="image", all_rows=True)
    assert [images[id] for id in ("R-L", "rug-Red", "pot-L")] == ["rug.jpg", "red.jpg", "pot.jpg"]
    ad = AD.replace("{title}", "{title}: {description}")
    assert offers(tmp_path, feed, ad, role="headline")["R-L"] == "Rug: Wool, woven"


def test_shopifys_own_column_names(tmp_path):
    ad = 'image = "{Image Src}"\n[price]\nnow = "{Variant Price}"\n'
    ad += 'was = "{Variant Compare At Price}"\ncurrency = "USD"'
    shown = list(offers(tmp_path, SHOPIFY_HEADERS["old"] + SHOPIFY, ad).values())
    assert shown[:3] == ["$80.00 ~$100.00~", "$120.00", "$90.00"]


@pytest.mark.parametrize(
    "price", ['"{price}"', '{ now = "{Sale price}", was = "{Regular price}" }']
)
def test_woocommerce(tmp_path, price):
    assert offers(tmp_path, WOOCOMMERCE, PLAIN + f"price = {price}") == {
        "1": "-sold as variations",
        "2": "15,50 ~20~",
        "3": "22",
        "4": "-sold out",
        "5": "9",
        "6": "-draft",
        "7": "-unpublished",
        "8": "-unpublished",
    }


def test_a_variation_has_its_own_image_or_its_products_first(tmp_path):
    images = offers(tmp_path, WOOCOMMERCE, role="image")
    assert (images["2"], images["3"]) == ("red.jpg", "tee.jpg")


@pytest.mark.parametrize(
    ("cells", "shown"),
    [
        ({"availability": "out_of_stock"}, "-sold out"),
        ({"availability": "Out of Stock"}, "-sold out"),
        ({"availability": "discontinued"}, "-discontinued"),
        ({"availability": "preorder"}, "$5"),
        ({"availability": "available for order"}, "$5"),
        ({"Stock": "sold out"}, "-sold out"),
        ({"In stock": "0"}, "-sold out"),
        ({"Stock": "ask us"}, "$5"),
        ({"Stock": "0", "availability": "backorder"}, "$5"),
        ({"status": "archived"}, "-archived"),
        ({"visibility": "staging"}, "-unpublished"),
        ({"expiration_date": "2001-01-01T10:00-0800"}, "-expired"),
        ({"expiration_date": "2999-01-01"}, "$5"),
    ],
)
def test_googles_and_metas_rows_that_are_not_on_sale(tmp_path, cells, shown):
    assert offer(tmp_path, cells | {"price": "$5"}) == shown
    assert offer(tmp_path, cells | {"price": "$5"}, all_rows=True) == "$5"


def test_a_filter_knows_both_spellings_of_availability():
    rows = [Row(2, {"availability": "in_stock"}), Row(3, {"availability": "preorder"})]
    assert selected(rows, [Condition.parse("availability=in stock")], None) == rows[:1]


@pytest.mark.parametrize(
    ("cell", "first"),
    [
        ("a.jpg,b.jpg", "a.jpg"),
        ("a.PNG | b.jpg", "a.PNG"),
        (",".join(f"view-{n}.webp" for n in range(60)), "view-0.webp"),
        ("desk, oak.jpg", "desk, oak.jpg"),
        ("https://a.test/w_9,h_9/1?r=0,0,https://a.test/2", "https://a.test/w_9,h_9/1?r=0,0"),
        ("https://a.test/1.jpg, https://a.test/2.jpg", "https://a.test/1.jpg"),
        ("https://a.test/1.jpg?a=1&copy;=2", "https://a.test/1.jpg?a=1&copy;=2"),
    ],
    ids=range(7),
)
def test_a_list_of_images_gives_its_first(tmp_path, cell, first):
    assert offer(tmp_path, {"image_link": cell}, PLAIN, role="image") == first


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("Oil &amp; vinegar &#8212; pair", "Oil & vinegar — pair"),
        ("Oil &amp;amp; salt", "Oil & salt"),
        ('Jug<BR/>tall, <span class="x">bl</span>ue', "Jug tall, blue"),
        ("<p>Jug</p><style>p { color: red }</style>", "Jug"),
        ("B&O <3 kg, a<b and c>d", "B&O <3 kg, a<b and c>d"),
    ],
)
def test_html_in_a_cell_becomes_its_words(tmp_path, cell, shown):
    assert offer(tmp_path, {"title": cell}, PLAIN, role="headline") == shown


def test_a_fix_stays_with_its_product_when_others_are_added(tmp_path):
    header, lines = "Handle,Title,Variant SKU,Image Src\n", "rug,Rug,R1,a.jpg\ncup,Cup,,a.jpg\n"
    ad = PLAIN + '[rows.R1]\nheadline = "Wool rug"\n[rows.2]\nheadline = "Second"'
    for feed in header + lines, f"{header}pan,Pan,P1,a.jpg\n{lines}":
        shown = offers(tmp_path, feed, ad, role="headline")
        assert (shown["R1"], shown["cup"]) == ("Wool rug", "Cup")


def test_a_fix_needs_a_feed_with_ids(tmp_path):
    feed = "title,image_link\nRug,a.jpg\n"
    assert offers(tmp_path, feed, PLAIN, role="headline") == {"1": "Rug"}
    with pytest.raises(InputError, match="no id column"):
        offers(tmp_path, feed, PLAIN + '[rows.1]\nheadline = "Wool rug"')


def test_a_malformed_row_has_its_id_only_where_that_is_beyond_doubt(tmp_path):
    lines = "A,Rug, wool,a.jpg\nB,Cup, tall,a.jpg\nB,Cup,a.jpg\nC1"
    assert list(offers(tmp_path, f"id,title,image_link\n{lines}", PLAIN)) == ["A", 3, "B", 5]
    assert list(offers(tmp_path, "title,id,image_link\nRug, wool,A,a.jpg", PLAIN)) == [2]
