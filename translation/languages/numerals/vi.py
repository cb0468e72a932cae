from fractions import Fraction

from translation.languages.numerals import idioms
from translation.languages.numerals import units as u
from translation.languages.numerals.table import Fixed, Links, Numerals, counted, hints

NUMERALS = Numerals(
    words={
        **counted("không|lẻ|linh một|mốt hai ba bốn|tư năm|lăm|nhăm sáu bảy|bẩy tám chín mười", 0),
        **{"hăm": 20, "băm": 30, "nửa": Fraction(1, 2), "một nửa": Fraction(1, 2)},
    },
    scales={
        **{"mươi": 10, "chục": 10, "tá": 12, "trăm": 100, "nghìn": 1000, "ngàn": 1000},
        **{"vạn": 10_000, "triệu": 10**6, "tỷ": 10**9, "tỉ": 10**9},
    },
    abbreviations={"k": 1000, "tr": 10**6},
    fixed={
        "chủ nhật": Fixed((8,), u.WEEKDAY, sure=True),
        "tháng giêng": Fixed((1,), u.MONTH_NAME, sure=True),
        "tháng chạp": Fixed((12,), u.MONTH_NAME, sure=True),
        **dict.fromkeys(("tầng trệt", "lầu trệt"), Fixed((0,), u.FLOOR, sure=True)),
        **hints("trệt", 0, unit=u.FLOOR),
        **hints("thứ nhất|hạng nhất|giải nhất|đầu tiên|duy nhất|đứng đầu|dẫn đầu", 1),
        **hints("nhì|đôi|cặp", 2),
        **hints("vài", 2, 3),
        **hints("dăm", 5),
        **hints("rằm", 15),
        **hints("tiếng rưỡi", Fraction(3, 2), unit=u.HOUR),
        **hints("tháng rưỡi", Fraction(3, 2), unit=u.MONTH),
        **hints("nửa đêm|giữa trưa", 12, 0, 24, unit=u.OCLOCK),
        **hints("thập kỷ|thập kỉ|thập niên", 1, unit=u.DECADE),
        **hints("thế kỷ|thế kỉ", 1, unit=u.CENTURY),
    },
    before={
        u.MONTH_NAME: "tháng",
        u.WEEKDAY: "thứ",
        u.RANK: "thứ|hạng|số|lớp",
        u.DATE: "ngày|mùng|mồng",
        u.DECADE_OF: "ngoài",
        u.FLOOR: "tầng|lầu",
    },
    after={
        u.THING: (
            "cái|con|chiếc|quả|trái|cuốn|quyển|tấm|tờ|chai|ly|cốc|chén|bát|tô|lon|căn|ngôi|viên"
            "|điểm|trận|cuộc|vụ|bài|bản|bức|lá|bông|món|loại|chuyến|miếng|hộp|gói|điếu|câu|bước"
            "|phát|sợi|tòa|toà|chỗ|suất|vé|trong số|củ|xị|tỏi"
        ),
        u.PERSON: "người|đứa|thằng|vị|gã|kẻ",
        u.TIMES: "lần",
        u.PERCENT: "phần trăm",
        u.DEGREE: "độ",
        u.SECOND: "giây",
        u.MINUTE: "phút|p",
        u.HOUR: "tiếng|giờ|h",
        u.OCLOCK: "giờ|h|g",
        u.DAY: "ngày|hôm|bữa|đêm",
        u.WEEK: "tuần",
        u.MONTH: "tháng",
        u.YEAR: "năm|tuổi",
        u.DECADE: "thập kỷ|thập kỉ|thập niên",
        u.CENTURY: "thế kỷ|thế kỉ",
        u.MILLIMETRE: "milimét|mi-li-mét",
        u.CENTIMETRE: "phân|xăng-ti-mét|xentimét|centimet",
        u.METRE: "mét|thước",
        u.KILOMETRE: "cây số|cây|ki-lô-mét|kilômét|kilomet",
        u.YARD: "yard|thước",
        u.FOOT: "bộ",
        u.MILE: "dặm",
        u.SQUARE_METRE: "mét vuông|thước vuông",
        u.HECTARE: "héc-ta|hécta|hecta|héc ta",
        u.SQUARE_KILOMETRE: "cây số vuông|km vuông",
        u.SQUARE_FOOT: "feet vuông|foot vuông",
        u.ACRE: "mẫu anh",
        u.SQUARE_MILE: "dặm vuông",
        u.GRAM: "gam|gram",
        u.HECTOGRAM: "lạng",
        u.KILOGRAM: "ký|kí|cân|kilôgam|ki-lô",
        u.QUINTAL: "tạ",
        u.TONNE: "tấn",
        u.OUNCE: "ounce",
        u.POUND: "pound|cân anh",
        u.LITRE: "lít",
        u.GALLON: "gallon",
        u.DOLLAR: "đô|đô la|đô-la|đôla|mỹ kim",
        u.CENT: "xu|cent",
        u.WON: "won",
        u.DONG: "đồng|đ|vnđ",
        u.STERLING: "bảng",
        u.EURO: "euro",
        u.YEN: "yên",
        u.YUAN: "tệ|nhân dân tệ",
    },
    links=Links(
        range=r",? (?:đến|tới|hoặc|hay|và) ",
        over=r" (?:phần|trên|trong(?: số)?) ",
        point=r" (?:phẩy|chấm) ",
        less=r" kém ",
    ),
    currency=u.DONG,
    ambiguous=frozenset(
        {"không", "một", "mốt", "ba", "tư", "năm", "lăm", "nhăm", "nửa", "một nửa", "hăm", "băm"}
        | {"mươi", "chục", "tá", "một tá", "vạn", "ba năm", "ba ba", "năm ba"}
    ),
    need_counter=frozenset({"trăm", "nghìn", "ngàn", "triệu", "tỷ", "tỉ"}),
    usually=frozenset({"tám", "chín"}),
    not_units=(
        r"tháng (?:\d\d?|giêng|hai|ba|tư|năm|sáu|bảy|tám|chín|mười|chạp)\b(?! ngày| lần)"
        r"|năm (?:mươi|chục|trăm)\b"
    ),
    only_counted=frozenset({"tư", "tá", "mốt", "hăm", "băm"}),
    per=frozenset({"một", "1"}),
    tails=frozenset({"mốt", "tư", "lăm", "nhăm"}),
    pronouns=(
        r"hai (?:vợ chồng|(?:mẹ|má|cha|bố|ba) con|(?:anh|chị) em|bên|tay|(?:đứa|chúng) (?:mình|ta)"
        r"|(?:\w{1,7} ){1,2}(?:này|đó|ấy|kia))\b"
    ),
    not_numbers=(
        r"năm (?:\d+|nay|ngoái|sau|tới|trước|mới|học|đó|ấy|nào|xưa|qua)"
        r"|năm(?= một chín | hai không )|ba (?:lô|lan|mẹ|má|hoa|con (?:mình|ta|tôi|nó|là|đâu|có))"
        r"|một (?:cách|số(?! \d)|chút|ít|vài|khi|mình)|triệu (?:chứng|tập|phú|hồi)"
        r"|t[ỷỉ] (?:lệ|số|phú|giá|trọng|mỉ)|chín (?:chắn|muồi)|tư (?:vấn|cách|nhân|pháp|duy)"
        r"|(?:(?<=dăm )|(?<=vài )|(?<=thu ))ba|tám (?:chuyện|nhảm)|chín (?:rồi|chưa|quá|tới|đỏ)"
        r"|(?:(?<=cơm )|(?<=nấu )|(?<=chưa )|(?<=lúa )|(?<=luộc ))chín"
    ),
    half=r" rư[ỡở]i",
    connector=r" (?:không trăm )?(?:linh|lẻ) | không trăm ",
    vague=(
        r"hàng|vài|mấy|dăm|nhiều|cả|ông|bà|anh|chị|cô|chú|bác|dì|cậu|mợ|thím|dượng|thằng|bé|nhà"
    ),
    roughly=r"khoảng|gần|hơn|chừng|tầm|cỡ|độ|trên|dưới|ngót|xấp xỉ",
    decimal_mark=",",
    drops_last_scale=True,
    slang_scales={"xị": 10**5, "lít": 10**5, "củ": 10**6, "chai": 10**6, "tỏi": 10**9},
    idioms=idioms.VIETNAMESE,
    unspoken_scales=(1000, 10**6),
    emergency=frozenset({113, 114, 115}),
    has_ground_floor=True,
)
