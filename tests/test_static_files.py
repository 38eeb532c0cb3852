from django.core.files.base import ContentFile

from warledger.web.static_files import MinifyingStorage

SCRIPT = b"// Says why.\nconst label = `${count}  taps`;\n"


def collected(folder, name):
    MinifyingStorage(location=folder).save(name, ContentFile(SCRIPT))
    return (folder / name).read_bytes()


def test_a_script_loses_its_comments_and_keeps_its_words(tmp_path):
    assert collected(tmp_path, "js/taps.js") == b"const label=`${count}  taps`;"


def test_a_librarys_script_is_left_alone(tmp_path):
    assert collected(tmp_path, "django_htmx/htmx.min.js") == SCRIPT
