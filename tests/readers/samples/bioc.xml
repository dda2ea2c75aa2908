<?xml version="1.0" encoding="UTF-8"?>
<collection><source>Invented</source><key>pmc.key</key><document><id>1</id>
<passage><infon key="type">front</infon><infon key="year">2020</infon><text>A rinse</text></passage>
<passage><infon key="section_type">ABSTRACT</infon><infon key="type">abstract</infon><text>A rinse halved the counts.</text></passage>
<passage><infon key="type">title_1</infon><text>Methods</text></passage>
<passage><infon key="type">paragraph</infon><sentence><text>We gave 50 µg.</text><annotation><text>µg</text></annotation></sentence><sentence><text>It was safe.</text></sentence></passage>
<passage><infon key="type">fig_caption</infon><text>The rinse.</text></passage>
<passage><infon key="section_type">REF</infon><infon key="type">ref</infon><text>An older paper.</text></passage>
</document></collection>
