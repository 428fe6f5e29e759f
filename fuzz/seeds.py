"""Writes a few valid files for each parser's fuzz target to start from, under fuzz/corpus."""

import gzip
import io
import itertools
import tempfile
from collections.abc import Iterator
from pathlib import Path

import geopandas as gpd
import numpy as np
from PIL import Image
from rasterio.crs import CRS
from rasterio.io import MemoryFile
from rasterio.transform import Affine

TEXT = {
    "characters": [
        "3 6\nD...*.\n.X.X..\n....S.\n",
        "Level one\r\n\r\n█ █ █\r\nS · D\r\n",
        '"#",".","#"\n"S"," ","D"\n',
        "  #### \n  #S D \n  ####\n\n",
        "0110\n1\t1\t0\t1\n",
    ],
    "numbers": [
        "2 3\n1 0 -1\n4 5 6\n",
        "a;b\n1,5;NaN\n1.000,25;inf\n",
        ',0,1\n0,"1,200",3e2\n1,NA,\n',
        "# note\n101\n111\n",
        "sep=;\n1;2\n3;4\n",
    ],
    "edges": [
        "4 3\n1 2 5\n2 3 0.5\n3 4 -1\n",
        "# Directed graph\n# FromNodeId\tToNodeId\n0\t1\n1\t200\n",
        'source,target,time,weight\n"New York",é,3,"1,5"\nb,"x""y",inf,2\n',
        "a b\nb c\nlone\n",
        "u,v,key,oneway,length\n1,2.0,0,True,5\n2,3e0,0,False,4\n",
        "id,source,target,cost,reverse_cost,direction\n1,1,2,5,-1,B\n2,2,NA,4,7,FT\n",
        "% bip signed\n1 1 -1\n2 1 1\n",
        "a b {'weight': np.float64(2.5), 'time': 1}\nb c {}\n",
    ],
    "json": [
        "[[1,0,1],[0,1.5,null]]",
        "[[[1,2],[2,3.5]],[[0,1]],[]]",
        '{"a":["b","c"],"b":{"c":2}}',
        '["S.#","..D"]',
        '[["S","."],["#","D"]]',
        '[{"source":"a","target":"b","weight":2}]',
        "[[true,false],[false,true]]",
        '{"directed":true,"nodes":[{"id":[0,1]},{"id":2}],"links":[{"u":2,"v":3,"time":NaN}]}',
        '{"nodes":[{"name":"a"}],"adjacency":[[{"id":0,"weight":Infinity,"oneway":1}]]}',
        '{"a":{"b":{"0":{"weight":5},"1":{"weight":2}}}}',
    ],
    "graphml": [
        '<graphml><key id="w" for="edge" attr.name="weight"><default>2</default></key>'
        '<graph edgedefault="directed"><node id="a&amp;"><graph><node id="1"/></graph></node>'
        '<edge source="a" target="1" directed="false"><data key="w">1&#46;5</data></edge>'
        '<edge source="1" target="2"/></graph></graphml>'
    ],
    "dimacs": ["c roads\np sp 3 2\na 1 2 7\na 2 3 -1\n", "p edge 3 1\ne 1 3\n"],
    "matrix_market": [
        f"%%MatrixMarket matrix coordinate {kind}\n% note\n3 3 2\n2 1{value}\n3 2{value}\n"
        for kind, value in [
            ("real general", " 1.5"),
            ("integer skew-symmetric", " 4"),
            ("pattern symmetric", ""),
        ]
    ],
    "esri": [
        "ncols 3\nnrows 2\nxllcorner 1\nyllcorner 2\ncellsize 5\nNODATA_value -9\n1 2 3\n4 -9 6\n",
        "NCOLS 2\nNROWS 1\nXLLCENTER 0,5\nYLLCENTER 1\nDX 1\nDY 2\n1,5 2\n",
    ],
    "moving_ai": ["type octile\nheight 2\nwidth 4\nmap\n.@T.\nGSW.\n"],
    "scenarios": ["version 1\n0\ta b.map\t4\t2\t0\t0\t3\t1\t3.41421\n1 m.map 4 2 0 0 1 1 2\n"],
    "crs": [
        CRS.from_epsg(code).to_wkt(version=version)
        for code in (4326, 2227, 3857, 32610, 7415)
        for version in ("WKT1_GDAL", "WKT2_2019")
    ]
    + ["Projection UTM\nZone 10\nDatum NAD83\nZunits METERS\nUnits METERS\nParameters\n"],
}
ROS = "image: map.pgm\nresolution: 0.05\norigin: [0, 1, 0]\nnegate: 0\nfree_thresh: 0.2\n"
CONTEST = [
    "2 3\nS.*\n.XD\n",
    "2 3\nJ.F\n.#.\n",
    "1\n3 2\n@.*\n.#.\n",
    "2 3\nA.M\n.#.\n",
    "2 3\nA.B\n.#.\n",
    "2 3\n0a.\n#A1\n",
    "2 2\n10\n11\n",
    "2 2 1\n01\n10\n",
    "2\n10\n11\n",
    "2 2\n1 0\n0 1\n",
    "2 2\n1 0\n0 1\n0 0\n",
    "2 1 2\n1 0\n-1 0\n",
    "1\n2 2\n0 1\n0 0\n",
    "1\n8\n0 0\n7 0\n",
    "5 17\n",
    "3 2\n1 2\n2 3\n",
    "3 2 1 1\n1 2\n2 3\n",
    "3 2\n1\n1 2 4\n2 3 1\n",
    "3 2\n1 2 -4\n2 1 1\n",
]
CELLS = np.arange(20).reshape(4, 5) % 3


def arrays() -> Iterator[bytes]:
    for dtype, order in itertools.product(["?", "u1", ">i2", "<f2", "<f4", ">u8"], "CF"):
        file = io.BytesIO()
        np.save(file, np.array([CELLS, CELLS] if order == "F" else CELLS, dtype, order=order))
        yield file.getvalue()


def rasters() -> Iterator[bytes]:
    variations = [
        {"dtype": "uint8", "nbits": 2, "compress": "packbits"},
        {"dtype": "int16", "compress": "lzw", "predictor": 2, "endianness": "big"},
        {"dtype": "float32", "compress": "deflate", "predictor": 3, "nodata": -1},
        {"dtype": "float64", "compress": "zstd", "bigtiff": "yes", "crs": "+proj=merc +lon_0=9"},
        {"dtype": "uint16", "tiled": True, "blockxsize": 16, "blockysize": 16, "crs": "EPSG:4326"},
        {"dtype": "uint8", "count": 3, "interleave": "band", "blockysize": 1},
        {"dtype": "int32", "count": 2, "transform": Affine(1, 0.5, 0, 0.5, -1, 9)},
    ]
    usual = {"count": 1, "crs": "EPSG:32610", "transform": Affine(2, 0, 5, 0, -2, 9)}
    for options in variations:
        with MemoryFile() as file:
            with file.open(driver="GTiff", height=4, width=5, **usual | options) as raster:
                raster.write(CELLS.astype(options["dtype"]), 1)
            yield file.read()


def pictures() -> Iterator[bytes]:
    kinds = ["PNG RGBA", "PNG P", "BMP 1", "BMP RGB", "GIF P", "JPEG L", "PPM L", "PPM 1"]
    for kind, mode in map(str.split, kinds):
        file = io.BytesIO()
        Image.fromarray((CELLS * 120).astype("u1")).convert(mode).save(file, kind)
        yield file.getvalue()


def vectors() -> Iterator[bytes]:
    yield b"name;lon;lat;n\nA;10,005;44,995;2\n"
    shapes = [
        "POINT Z (10.005 44.995 3)",
        "MULTIPOINT (10 45, 10.02 44.98)",
        "MULTILINESTRING ((9.9 45, 10.02 44.98), (10 44.9, 10.01 45))",
        "POLYGON ((9 46, 12 46, 9 43, 9 46), (10 45, 10.02 45, 10 44.98, 10 45))",
    ]
    for shape in shapes:
        layer = gpd.GeoDataFrame({"n": [2]}, geometry=gpd.GeoSeries.from_wkt([shape]), crs=4326)
        with tempfile.TemporaryDirectory() as folder:
            stem = Path(folder, "a")
            for kind in "shp", "shp.zip", "geojson", "gpkg":
                layer.to_file(f"{stem}.{kind}")
            parts = ["shp", "shx", "dbf", "cpg", "prj"]
            yield b"".join(b"|||" + Path(f"{stem}.{part}").read_bytes() for part in parts)
            yield from (
                Path(f"{stem}.{kind}").read_bytes() for kind in ("shp.zip", "geojson", "gpkg")
            )


def main() -> None:
    seeds = {target: [text.encode() for text in texts] for target, texts in TEXT.items()}
    seeds["characters"].append(TEXT["characters"][0].encode("utf-16"))
    seeds |= {"npy": list(arrays()), "geotiff": list(rasters())}
    one_of_each = [files[0] for files in seeds.values()]
    seeds["any_file"] = [*one_of_each, *pictures(), ROS.encode(), gzip.compress(one_of_each[0])]
    seeds["vectors"] = list(vectors())
    seeds["friction_table"] = [b"class,friction\n1,\n2,1.5\n", b"1;2,5\n2;wall\n"]
    seeds["judge"] = [bytes([problem]) + text.encode() for problem in range(25) for text in CONTEST]
    for target, files in seeds.items():
        folder = Path(__file__).parent / "corpus" / target
        folder.mkdir(parents=True, exist_ok=True)
        for number, content in enumerate(files):
            (folder / f"seed-{number}").write_bytes(content)


if __name__ == "__main__":
    main()
